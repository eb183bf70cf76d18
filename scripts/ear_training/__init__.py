"""What `scripts/fit_whisper.py` trains Whisper with."""
