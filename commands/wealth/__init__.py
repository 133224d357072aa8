"""What the user has in all: gold, net worth and zakat."""
