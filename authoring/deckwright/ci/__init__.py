"""What CI systems read: findings in their formats, a pull request's summary, and a workflow."""
