-- A database as revision 1 wrote it. It must open in every later version: do not edit it.
BEGIN TRANSACTION;
CREATE TABLE actions (
	series VARCHAR NOT NULL,
	number INTEGER NOT NULL,
	action JSON NOT NULL,
	time BIGINT NOT NULL,
	CONSTRAINT actions_key PRIMARY KEY (series, number),
	CONSTRAINT actions_series_link FOREIGN KEY(series) REFERENCES series (id) ON DELETE CASCADE
);
INSERT INTO "actions" VALUES('6caea68be0c7b032',1,'{"kind": "start"}',1798211971828);
INSERT INTO "actions" VALUES('6caea68be0c7b032',2,'{"kind": "play", "colour": "white", "roll": "21", "moves": [[24, 2], [24, 1]]}',1798211971828);
INSERT INTO "actions" VALUES('6caea68be0c7b032',3,'{"kind": "play", "colour": "black", "roll": "43", "moves": [[24, 4], [24, 3]]}',1798211971828);
INSERT INTO "actions" VALUES('6caea68be0c7b032',4,'{"kind": "hint", "colour": "white"}',1798211971828);
INSERT INTO "actions" VALUES('6caea68be0c7b032',5,'{"kind": "resign", "colour": "white", "points": 1}',1798211971828);
INSERT INTO "actions" VALUES('6caea68be0c7b032',6,'{"kind": "refuse", "colour": "black", "expected": 1.5}',1798211971828);
INSERT INTO "actions" VALUES('6caea68be0c7b032',7,'{"kind": "resign", "colour": "white", "points": 2}',1798211971828);
INSERT INTO "actions" VALUES('6caea68be0c7b032',8,'{"kind": "accept", "colour": "black"}',1798211971828);
INSERT INTO "actions" VALUES('6caea68be0c7b032',9,'{"kind": "start"}',1798211971828);
INSERT INTO "actions" VALUES('6caea68be0c7b032',10,'{"kind": "play", "colour": "black", "roll": "62", "moves": [[24, 6], [24, 2]]}',1798211971828);
INSERT INTO "actions" VALUES('6caea68be0c7b032',11,'{"kind": "play", "colour": "white", "roll": "31", "moves": [[24, 3], [24, 1]]}',1798211971828);
INSERT INTO "actions" VALUES('6caea68be0c7b032',12,'{"kind": "play", "colour": "black", "roll": "32", "moves": [[18, 3], [22, 2]]}',1798211971828);
INSERT INTO "actions" VALUES('6caea68be0c7b032',13,'{"kind": "undo", "colour": "white"}',1798211971828);
INSERT INTO "actions" VALUES('6caea68be0c7b032',14,'{"kind": "resign", "colour": "white", "points": 1}',1798211971828);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('1');
CREATE TABLE games (
	series VARCHAR NOT NULL,
	number INTEGER NOT NULL,
	summary JSON NOT NULL,
	time BIGINT NOT NULL,
	CONSTRAINT games_key PRIMARY KEY (series, number),
	CONSTRAINT games_series_link FOREIGN KEY(series) REFERENCES series (id) ON DELETE CASCADE
);
INSERT INTO "games" VALUES('6caea68be0c7b032',1,'{"turns": 2, "score": {"white": 0, "black": 2}, "helps": ["hint"], "winner": "black", "points": 2, "ending": null}',1798211971828);
INSERT INTO "games" VALUES('6caea68be0c7b032',2,'{"turns": 1, "score": {"white": 0, "black": 2}, "helps": ["undo"]}',1798211971828);
CREATE TABLE players (
	id VARCHAR NOT NULL,
	CONSTRAINT players_key PRIMARY KEY (id)
);
INSERT INTO "players" VALUES('local');
CREATE TABLE series (
	id VARCHAR NOT NULL,
	owner VARCHAR NOT NULL,
	rules VARCHAR NOT NULL,
	seats JSON NOT NULL,
	seed VARCHAR NOT NULL,
	to_points INTEGER,
	to_games INTEGER,
	version INTEGER NOT NULL,
	open_game INTEGER,
	CONSTRAINT series_key PRIMARY KEY (id),
	CONSTRAINT series_owner_link FOREIGN KEY(owner) REFERENCES players (id)
);
INSERT INTO "series" VALUES('6caea68be0c7b032','local','triktrak','{"white": {"name": "\u0410\u043d\u043d\u0430", "level": null}, "black": {"name": "", "level": "casual"}}','3',9,NULL,14,2);
CREATE INDEX series_by_owner ON series (owner);
CREATE INDEX games_by_time ON games (time);
COMMIT;
