"""Getting notifications to people's browsers. Other features say what to tell whom, through a `Notifier`."""
