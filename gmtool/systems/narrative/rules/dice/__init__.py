"""The dice, pools of them, their exact odds, and how they are typed."""
