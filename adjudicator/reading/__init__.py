"""What players mean by what they type: green text, names and orders."""
