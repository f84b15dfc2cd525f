"""What a person should hear of: on the home screen, or by a notification when they are not looking."""
