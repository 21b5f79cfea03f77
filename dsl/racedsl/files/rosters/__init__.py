"""Teams from spreadsheets."""
