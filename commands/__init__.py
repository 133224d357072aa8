"""One small handler for each intent."""
