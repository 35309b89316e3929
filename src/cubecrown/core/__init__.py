"""What every game shares: positions, records, the engine interface and the compiler."""
