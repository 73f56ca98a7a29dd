BEGIN TRANSACTION;
CREATE TABLE actions (
	series VARCHAR NOT NULL, 
	number INTEGER NOT NULL, 
	action JSON NOT NULL, 
	time BIGINT NOT NULL, 
	CONSTRAINT actions_key PRIMARY KEY (series, number), 
	CONSTRAINT actions_series_link FOREIGN KEY(series) REFERENCES series (id) ON DELETE CASCADE
);
INSERT INTO "actions" VALUES('1111111111111111',1,'{"kind": "join", "colour": "white", "name": "Ann", "salt": "a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1", "player": "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa", "at": 1000}',1798273136166);
INSERT INTO "actions" VALUES('1111111111111111',2,'{"kind": "join", "colour": "black", "name": "Bo", "salt": "b2b2b2b2b2b2b2b2b2b2b2b2b2b2b2b2", "player": "bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb", "at": 2000}',1798273136168);
INSERT INTO "actions" VALUES('1111111111111111',3,'{"kind": "start", "at": 2000}',1798273136169);
INSERT INTO "actions" VALUES('1111111111111111',4,'{"kind": "play", "colour": "black", "roll": "22", "moves": [[24, 2], [24, 2], [22, 2], [22, 2]], "at": 44000}',1798273136171);
INSERT INTO "actions" VALUES('1111111111111111',5,'{"kind": "timeout", "colour": "white", "at": 656000}',1798273136172);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('4');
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
CREATE TABLE games (
	series VARCHAR NOT NULL, 
	number INTEGER NOT NULL, 
	summary JSON NOT NULL, 
	time BIGINT NOT NULL, 
	CONSTRAINT games_key PRIMARY KEY (series, number), 
	CONSTRAINT games_series_link FOREIGN KEY(series) REFERENCES series (id) ON DELETE CASCADE
);
INSERT INTO "games" VALUES('1111111111111111',1,'{"turns": 1, "score": {"white": 0, "black": 1}, "helps": [], "winner": "black", "points": 1, "ending": null, "cube": 1, "passed": false, "jacoby": false}',1798273136172);
CREATE TABLE local_keys (
	id VARCHAR NOT NULL, 
	CONSTRAINT local_keys_key PRIMARY KEY (id)
);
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
CREATE TABLE players (
	id VARCHAR NOT NULL, 
	CONSTRAINT players_key PRIMARY KEY (id)
);
INSERT INTO "players" VALUES('local');
INSERT INTO "players" VALUES('aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa');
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
INSERT INTO "seats" VALUES('1111111111111111','white','aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa',657000,'good_game',657000);
INSERT INTO "seats" VALUES('1111111111111111','black','bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb',2000,NULL,NULL);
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
INSERT INTO "series" VALUES('1111111111111111','aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa','tavli+always-1','{"white": {"name": "Ann", "level": null}, "black": {"name": "Bo", "level": null}}','5eed5eed5eed5eed5eed5eed5eed5eed5eed5eed5eed5eed5eed5eed5eed5eed',5,NULL,5,NULL,NULL,NULL,'{"live": {"clock": "tournament", "hints": true, "is_public": true, "guests": []}, "awaits_salt": true}',1);
CREATE TABLE uptime (
	id INTEGER NOT NULL, 
	total BIGINT NOT NULL, 
	time BIGINT NOT NULL, 
	CONSTRAINT uptime_key PRIMARY KEY (id)
);
INSERT INTO "uptime" VALUES(1,0,0);
CREATE INDEX series_by_owner ON series (owner);
CREATE INDEX games_by_time ON games (time);
CREATE INDEX matches_by_opening ON matches (opening);
CREATE INDEX matches_by_series ON matches (series);
CREATE INDEX matches_by_time ON matches (time);
CREATE INDEX reviews_by_plies ON reviews (plies);
CREATE INDEX cards_by_match ON cards ("match", number);
CREATE INDEX seats_by_player ON seats (player);
CREATE INDEX seats_by_seen ON seats (seen);
COMMIT;
