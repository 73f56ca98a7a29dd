"""A club's own rules: names, ratings, spreadsheets and tournaments. Nothing here is stored."""
