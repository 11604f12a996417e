"""What only the reproduction of the two papers needs. Nothing else imports it."""
