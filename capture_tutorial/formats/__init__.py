"""Go as other programs know it: SGF records and the Go Text Protocol."""
