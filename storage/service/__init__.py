"""What running the bot needs: its queue, workers, members, visits and figures."""
