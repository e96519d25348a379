"""Where logs and large values are kept, apart from the status of the object that uses them."""
