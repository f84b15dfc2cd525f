"""All that is needed only when several servers share one database."""
