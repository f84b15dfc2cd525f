"""What clients send and get, as plain dataclasses. The page's types are generated from them."""
