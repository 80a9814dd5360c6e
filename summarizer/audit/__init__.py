"""Why a result came out as it did, and whether it still would."""
