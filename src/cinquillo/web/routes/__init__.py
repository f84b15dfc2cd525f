"""The API. A route translates, declares its limits, and leaves the rest to the service."""
