"""How much the service takes on. `docs/hosting.md` lists the same."""

UNFINISHED_TABLES = 50  # of a player
STORED_ACTIONS, STORED_MATCHES = 2_000_000, 256 << 20  # of a player; the second is in characters
ACTIONS_AT_A_TABLE = 100_000
BYTES_OF_AN_ACTION, BYTES_OF_A_SEAL, BYTES_OF_A_TABLE = 200, 400, 2000  # as they are charged
NOTED_SEALS = 2000  # of a player; the oldest make way
MOST_PLIES = 3  # of a question; a deeper search would hold a worker for minutes
PENDING_RESULTS = 50  # that one member of a club has entered
UNFINISHED_TOURNAMENTS = 50
WATCHERS = 8000  # at all tables together
WAITING_JOBS, WAITING_JOBS_OF_A_PLAYER = 256, 16  # of each priority
