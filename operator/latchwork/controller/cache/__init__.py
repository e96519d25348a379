"""The watched objects, the streams that feed them, and the indices over them."""
