"""The games of a campaign, and the tracker that referees one."""
