"""What Daftar makes of all that was said: facts compared, messages ranked, sessions summarised."""
