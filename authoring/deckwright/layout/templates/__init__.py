"""The Jinja2 expressions in a layout, and what they may see and do."""
