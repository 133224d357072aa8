"""From characters to tokens, and the listed phrases among them."""
