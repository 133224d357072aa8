"""What keeps a running bot well: chores by the clock, alerts, health and the doctor."""
