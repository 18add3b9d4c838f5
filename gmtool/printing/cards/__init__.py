"""Cards on paper: their faces, their places on the page, and pictures of them."""
