CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
CREATE TABLE players (
	id VARCHAR NOT NULL,
	CONSTRAINT players_key PRIMARY KEY (id)
);
CREATE TABLE series (
	id VARCHAR NOT NULL,
	owner VARCHAR NOT NULL,
	rules VARCHAR NOT NULL,
	seats JSON NOT NULL,
	seed VARCHAR NOT NULL,
	to_points INTEGER,
	to_games INTEGER,
	version INTEGER NOT NULL,
	open_game INTEGER, cube JSON, start VARCHAR, terms JSON, is_public BOOLEAN,
	CONSTRAINT series_key PRIMARY KEY (id),
	CONSTRAINT series_owner_link FOREIGN KEY(owner) REFERENCES players (id)
);
CREATE INDEX series_by_owner ON series (owner);
CREATE TABLE actions (
	series VARCHAR NOT NULL,
	number INTEGER NOT NULL,
	action JSON NOT NULL,
	time BIGINT NOT NULL,
	CONSTRAINT actions_key PRIMARY KEY (series, number),
	CONSTRAINT actions_series_link FOREIGN KEY(series) REFERENCES series (id) ON DELETE CASCADE
);
CREATE TABLE games (
	series VARCHAR NOT NULL,
	number INTEGER NOT NULL,
	summary JSON NOT NULL,
	time BIGINT NOT NULL,
	CONSTRAINT games_key PRIMARY KEY (series, number),
	CONSTRAINT games_series_link FOREIGN KEY(series) REFERENCES series (id) ON DELETE CASCADE
);
CREATE INDEX games_by_time ON games (time);
CREATE TABLE matches (
	id VARCHAR NOT NULL,
	owner VARCHAR NOT NULL,
	series VARCHAR,
	opening VARCHAR NOT NULL,
	record TEXT NOT NULL,
	summary JSON NOT NULL,
	time BIGINT NOT NULL,
	CONSTRAINT matches_key PRIMARY KEY (id),
	CONSTRAINT matches_owner_link FOREIGN KEY(owner) REFERENCES players (id),
	CONSTRAINT matches_series_link FOREIGN KEY(series) REFERENCES series (id) ON DELETE CASCADE
);
CREATE INDEX matches_by_opening ON matches (opening);
CREATE INDEX matches_by_series ON matches (series);
CREATE INDEX matches_by_time ON matches (time);
CREATE TABLE reviews (
	"match" VARCHAR NOT NULL,
	number INTEGER NOT NULL,
	digest VARCHAR NOT NULL,
	plies INTEGER NOT NULL,
	summary JSON,
	review JSON,
	CONSTRAINT reviews_key PRIMARY KEY ("match", number),
	CONSTRAINT reviews_match_link FOREIGN KEY("match") REFERENCES matches (id) ON DELETE CASCADE
);
CREATE INDEX reviews_by_plies ON reviews (plies);
CREATE TABLE cards (
	id VARCHAR NOT NULL,
	"match" VARCHAR NOT NULL,
	number INTEGER NOT NULL,
	player VARCHAR NOT NULL,
	cost FLOAT NOT NULL,
	due BIGINT,
	memory JSON,
	decision JSON NOT NULL,
	CONSTRAINT cards_key PRIMARY KEY (id),
	CONSTRAINT cards_match_link FOREIGN KEY("match") REFERENCES matches (id) ON DELETE CASCADE
);
CREATE INDEX cards_by_match ON cards ("match", number);
CREATE TABLE local_keys (
	id VARCHAR NOT NULL,
	CONSTRAINT local_keys_key PRIMARY KEY (id)
);
CREATE TABLE uptime (
	id INTEGER NOT NULL,
	total BIGINT NOT NULL,
	time BIGINT NOT NULL,
	CONSTRAINT uptime_key PRIMARY KEY (id)
);
CREATE TABLE seats (
	series VARCHAR NOT NULL,
	colour VARCHAR NOT NULL,
	player VARCHAR NOT NULL,
	seen BIGINT NOT NULL,
	phrase VARCHAR,
	said BIGINT,
	CONSTRAINT seats_key PRIMARY KEY (series, colour),
	CONSTRAINT seats_series_link FOREIGN KEY(series) REFERENCES series (id) ON DELETE CASCADE
);
CREATE INDEX seats_by_player ON seats (player);
CREATE INDEX seats_by_seen ON seats (seen);
