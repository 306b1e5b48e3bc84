"""The user's corrections: `editing` keeps their list, and `applying` lays them over the facts that are listed."""
