"""Times qlin beside the peers that are installed. Run it with scripts/bench."""
