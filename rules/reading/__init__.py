"""Reading what people type into the values that actions hold. It is done once, and no rule or replay comes here."""
