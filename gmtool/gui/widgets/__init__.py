"""The building blocks of pages. They show and ask, and compute no rule."""
