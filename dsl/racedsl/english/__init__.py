"""Rules and events as sentences, for print, help and prompts."""
