BEGIN TRANSACTION;
CREATE TABLE actions (
	series VARCHAR NOT NULL, 
	number INTEGER NOT NULL, 
	action JSON NOT NULL, 
	time BIGINT NOT NULL, 
	CONSTRAINT actions_key PRIMARY KEY (series, number), 
	CONSTRAINT actions_series_link FOREIGN KEY(series) REFERENCES series (id) ON DELETE CASCADE
);
INSERT INTO "actions" VALUES('b249633df04ce9c7',1,'{"kind": "start"}',1798234583037);
INSERT INTO "actions" VALUES('b249633df04ce9c7',2,'{"kind": "double", "colour": "black"}',1798234583037);
INSERT INTO "actions" VALUES('b249633df04ce9c7',3,'{"kind": "take", "colour": "white"}',1798234583037);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('3');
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
INSERT INTO "cards" VALUES('27790aec55eb00a30451b356','bec8cb4c51c896bc',1,'Ann',4.47627790017136928391e-01,NULL,NULL,'{"turn": 0, "colour": "white", "subject": "play", "rules": "backgammon", "has_cube": true, "xgid": "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:3:10", "kind": "opening", "choices": [{"name": "8/5 6/5", "equity": 0.2465216971752672, "plies": 0, "win": 0.5546, "wins": {"1": 0.38439, "2": 0.16239, "3": 0.00783}, "losses": {"1": 0.32959, "2": 0.11091, "3": 0.00489}, "match_win": 0.5264175856836143, "steps": [[8, 5, 3, false], [6, 5, 1, false]]}, {"name": "24/23 13/10", "equity": -0.02016807069635812, "plies": 0, "win": 0.49409, "wins": {"1": 0.36015, "2": 0.12834, "3": 0.00559}, "losses": {"1": 0.37176, "2": 0.12873, "3": 0.00543}, "match_win": 0.4978387633145514, "steps": [[13, 10, 3, false], [24, 23, 1, false]]}, {"name": "13/10 6/5", "equity": -0.02193723330196487, "plies": 0, "win": 0.49514, "wins": {"1": 0.35773, "2": 0.13162, "3": 0.00579}, "losses": {"1": 0.36368, "2": 0.13354, "3": 0.00764}, "match_win": 0.4976491775488464, "steps": [[13, 10, 3, false], [6, 5, 1, false]]}, {"name": "13/9", "equity": -0.02714582881311242, "plies": 0, "win": 0.49128, "wins": {"1": 0.35172, "2": 0.13354, "3": 0.00602}, "losses": {"1": 0.37177, "2": 0.13062, "3": 0.00634}, "match_win": 0.497091017679822, "steps": [[13, 10, 3, false], [10, 9, 1, false]]}, {"name": "24/23 24/21", "equity": -0.04477157558956263, "plies": 0, "win": 0.49084, "wins": {"1": 0.37199, "2": 0.11397, "3": 0.00487}, "losses": {"1": 0.37709, "2": 0.12737, "3": 0.0047}, "match_win": 0.49520221973205547, "steps": [[24, 21, 3, false], [24, 23, 1, false]]}, {"name": "6/2", "equity": -0.20110609284186975, "plies": 0, "win": 0.45332, "wins": {"1": 0.3349, "2": 0.11361, "3": 0.00481}, "losses": {"1": 0.39044, "2": 0.14841, "3": 0.00783}, "match_win": 0.47844920954211245, "steps": [[6, 3, 3, false], [3, 2, 1, false]]}], "made": 5, "counts": true, "luck": 0.2465216971752731, "facts": [{"code": "safe", "values": {"best": 0, "made": 11}}, {"code": "makes", "values": {"points": [5]}}, {"code": "wins", "values": {"win": 0.5546040757326409, "other_win": 0.45332081252126954}}]}');
INSERT INTO "cards" VALUES('90d118edb3dbf6947b31d988','bec8cb4c51c896bc',1,'Ann',2.4180620841053432346e-01,NULL,NULL,'{"turn": 2, "colour": "white", "subject": "play", "rules": "backgammon", "has_cube": true, "xgid": "XGID=-bA---D-C---eE---b-d-b--B-:0:0:1:61:0:0:0:3:10", "kind": "opening", "choices": [{"name": "24/23 8/2", "equity": -0.2369436599132698, "plies": 0, "win": 0.44689, "wins": {"1": 0.32205, "2": 0.11911, "3": 0.00574}, "losses": {"1": 0.37818, "2": 0.16781, "3": 0.00712}, "match_win": 0.47460880924611787, "steps": [[8, 2, 6, false], [24, 23, 1, false]]}, {"name": "13/7 8/7", "equity": -0.26887505259700556, "plies": 0, "win": 0.44065, "wins": {"1": 0.3194, "2": 0.11576, "3": 0.00549}, "losses": {"1": 0.38045, "2": 0.16866, "3": 0.01024}, "match_win": 0.47118699967768873, "steps": [[13, 7, 6, false], [8, 7, 1, false]]}, {"name": "8/2 6/5", "equity": -0.35659361328042755, "plies": 0, "win": 0.41892, "wins": {"1": 0.29756, "2": 0.11583, "3": 0.00554}, "losses": {"1": 0.39191, "2": 0.17776, "3": 0.0114}, "match_win": 0.4617869646322943, "steps": [[8, 2, 6, false], [6, 5, 1, false]]}, {"name": "13/6", "equity": -0.4787498683238041, "plies": 0, "win": 0.39156, "wins": {"1": 0.28717, "2": 0.09972, "3": 0.00468}, "losses": {"1": 0.40907, "2": 0.18788, "3": 0.01148}, "match_win": 0.44869654147127125, "steps": [[13, 7, 6, false], [7, 6, 1, false]]}, {"name": "24/23 24/18", "equity": -0.5113969838351335, "plies": 0, "win": 0.3966, "wins": {"1": 0.30557, "2": 0.08691, "3": 0.00411}, "losses": {"1": 0.37128, "2": 0.22161, "3": 0.01051}, "match_win": 0.4451980341138023, "steps": [[24, 18, 6, false], [24, 23, 1, false]]}], "made": 3, "counts": true, "luck": -0.004816715686051798, "facts": [{"code": "splits", "values": {"best": 2, "made": 1}}, {"code": "rolls", "values": {"rolls": ["5-1", "2-1", "4-1"]}}, {"code": "wins", "values": {"win": 0.44689189034397714, "other_win": 0.39156079158419743}}]}');
INSERT INTO "cards" VALUES('e29917aad1819a09219073bf','bec8cb4c51c896bc',1,'Ann',5.7789090275764465332e-01,1767398400000,'{"state": 2, "step": null, "stability": 2.3065, "difficulty": 2.118103970459016, "asked": 1767225600000}','{"turn": 4, "colour": "white", "subject": "double", "rules": "backgammon", "has_cube": true, "xgid": "XGID=-bA---E-C---eD---a-c-bb-B-:0:0:1:00:0:0:0:3:10", "kind": "opening", "choices": [{"name": "roll", "equity": -0.3797772228717804, "plies": 0, "win": 0.41851, "wins": {"1": 0.29684, "2": 0.11562, "3": 0.00605}, "losses": {"1": 0.37327, "2": 0.1971, "3": 0.01112}, "match_win": 0.45930257887699266, "steps": null}, {"name": "double", "equity": -0.957668125629425, "plies": 0, "win": 0.41851, "wins": {"1": 0.29684, "2": 0.11562, "3": 0.00605}, "losses": {"1": 0.37327, "2": 0.1971, "3": 0.01112}, "match_win": 0.45930257887699266, "steps": null}], "made": 1, "counts": true, "luck": null, "facts": [{"code": "their_take", "values": {"needs": 0.2966004280055542, "has": 0.5814936805982143}}, {"code": "wait", "values": {"ways": 0}}, {"code": "doubler_gammons", "values": {"big": 0.12166730724857189}}]}');
INSERT INTO "cards" VALUES('64918f9b1ff01f78c836b034','bec8cb4c51c896bc',1,'Bo',1.95766812562942504882e+00,NULL,NULL,'{"turn": 4, "colour": "black", "subject": "answer", "rules": "backgammon", "has_cube": true, "xgid": "XGID=-bA---E-C---eD---a-c-bb-B-:0:0:1:00:0:0:0:3:10", "kind": "opening", "choices": [{"name": "take", "equity": 0.957668125629425, "plies": 0, "win": 0.58149, "wins": {"1": 0.37327, "2": 0.1971, "3": 0.01112}, "losses": {"1": 0.29684, "2": 0.11562, "3": 0.00605}, "match_win": 0.5406974211230073, "steps": null}, {"name": "pass", "equity": -1.0, "plies": 0, "win": 0.58149, "wins": {"1": 0.37327, "2": 0.1971, "3": 0.01112}, "losses": {"1": 0.29684, "2": 0.11562, "3": 0.00605}, "match_win": 0.5406974211230073, "steps": null}], "made": 1, "counts": true, "luck": null, "facts": [{"code": "take", "values": {"needs": 0.2966004280055542, "has": 0.5814936805982143}}, {"code": "taker_gammons", "values": {"big": 0.12166730724857189}}]}');
CREATE TABLE games (
	series VARCHAR NOT NULL, 
	number INTEGER NOT NULL, 
	summary JSON NOT NULL, 
	time BIGINT NOT NULL, 
	CONSTRAINT games_key PRIMARY KEY (series, number), 
	CONSTRAINT games_series_link FOREIGN KEY(series) REFERENCES series (id) ON DELETE CASCADE
);
INSERT INTO "games" VALUES('b249633df04ce9c7',1,'{"turns": 0, "score": {"white": 2, "black": 4}, "helps": []}',1798234583037);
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
INSERT INTO "matches" VALUES('bec8cb4c51c896bc','local',NULL,'5411e622da30f1ff08a527b5','{
 "format": "triktrak match",
 "version": 1,
 "rules": "backgammon",
 "length": 3,
 "players": [
  "Ann",
  "Bo"
 ],
 "details": {},
 "cube": {
  "jacoby": false,
  "beavers": false,
  "limit": null
 },
 "games": [
  {
   "score": [
    0,
    0
   ],
   "starter": "white",
   "turns": [
    { "player": "white", "roll": "31", "play": "6/2" },
    { "player": "black", "roll": "42", "play": "8/4 6/4" },
    { "player": "white", "roll": "61", "play": "13/6" },
    { "player": "black", "roll": "53", "play": "8/3 6/3" },
    { "player": "white", "call": "double" },
    { "player": "black", "call": "pass" }
   ],
   "result": {
    "winner": "white",
    "points": 1
   }
  }
 ]
}
','{"name": "short.mat", "rules": "backgammon", "length": 3, "players": ["Ann", "Bo"], "people": ["Ann", "Bo"], "score": [1, 0], "details": {}, "oddities": [["unfinished", null, null, {"score": "1-0"}]]}',1798234582204);
CREATE TABLE players (
	id VARCHAR NOT NULL, 
	CONSTRAINT players_key PRIMARY KEY (id)
);
INSERT INTO "players" VALUES('local');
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
INSERT INTO "reviews" VALUES('bec8cb4c51c896bc',1,'2f30bb06eec7dab9f50c0bed',0,'{"plies": 0, "ratings": {"white": {"kinds": {"opening": {"loss": 0.6894339984276713, "decisions": 2, "errors": 0, "blunders": 2}, "cube": {"loss": 0.5778909027576447, "decisions": 1, "errors": 0, "blunders": 1}}, "luck": 0.24170498148922132}, "black": {"kinds": {"opening": {"loss": 0.004550159221708205, "decisions": 2, "errors": 0, "blunders": 0}, "cube": {"loss": 1.957668125629425, "decisions": 2, "errors": 0, "blunders": 1}}, "luck": -0.06819189245681492}}, "result": 0.6071613005521068, "luck": 0.03320895204908956, "worst": 1.957668125629425}','{"plies": 0, "decisions": [{"turn": 0, "colour": "white", "subject": "play", "rules": "backgammon", "has_cube": true, "xgid": "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:3:10", "kind": "opening", "choices": [{"name": "8/5 6/5", "equity": 0.2465216971752672, "plies": 0, "win": 0.5546, "wins": {"1": 0.38439, "2": 0.16239, "3": 0.00783}, "losses": {"1": 0.32959, "2": 0.11091, "3": 0.00489}, "match_win": 0.5264175856836143, "steps": [[8, 5, 3, false], [6, 5, 1, false]]}, {"name": "24/23 13/10", "equity": -0.02016807069635812, "plies": 0, "win": 0.49409, "wins": {"1": 0.36015, "2": 0.12834, "3": 0.00559}, "losses": {"1": 0.37176, "2": 0.12873, "3": 0.00543}, "match_win": 0.4978387633145514, "steps": [[13, 10, 3, false], [24, 23, 1, false]]}, {"name": "13/10 6/5", "equity": -0.02193723330196487, "plies": 0, "win": 0.49514, "wins": {"1": 0.35773, "2": 0.13162, "3": 0.00579}, "losses": {"1": 0.36368, "2": 0.13354, "3": 0.00764}, "match_win": 0.4976491775488464, "steps": [[13, 10, 3, false], [6, 5, 1, false]]}, {"name": "13/9", "equity": -0.02714582881311242, "plies": 0, "win": 0.49128, "wins": {"1": 0.35172, "2": 0.13354, "3": 0.00602}, "losses": {"1": 0.37177, "2": 0.13062, "3": 0.00634}, "match_win": 0.497091017679822, "steps": [[13, 10, 3, false], [10, 9, 1, false]]}, {"name": "24/23 24/21", "equity": -0.04477157558956263, "plies": 0, "win": 0.49084, "wins": {"1": 0.37199, "2": 0.11397, "3": 0.00487}, "losses": {"1": 0.37709, "2": 0.12737, "3": 0.0047}, "match_win": 0.49520221973205547, "steps": [[24, 21, 3, false], [24, 23, 1, false]]}, {"name": "6/2", "equity": -0.20110609284186975, "plies": 0, "win": 0.45332, "wins": {"1": 0.3349, "2": 0.11361, "3": 0.00481}, "losses": {"1": 0.39044, "2": 0.14841, "3": 0.00783}, "match_win": 0.47844920954211245, "steps": [[6, 3, 3, false], [3, 2, 1, false]]}], "made": 5, "counts": true, "luck": 0.2465216971752731, "facts": [{"code": "safe", "values": {"best": 0, "made": 11}}, {"code": "makes", "values": {"points": [5]}}, {"code": "wins", "values": {"win": 0.5546040757326409, "other_win": 0.45332081252126954}}]}, {"turn": 1, "colour": "black", "subject": "play", "rules": "backgammon", "has_cube": true, "xgid": "XGID=-bA---D-C---eE---c-e----B-:0:0:-1:42:0:0:0:3:10", "kind": "opening", "choices": [{"name": "8/4 6/4", "equity": 0.22282568748336642, "plies": 0, "win": 0.54884, "wins": {"1": 0.37464, "2": 0.16573, "3": 0.00846}, "losses": {"1": 0.32669, "2": 0.11884, "3": 0.00563}, "match_win": 0.5238782904671349, "steps": [[8, 4, 4, false], [6, 4, 2, false]]}, {"name": "13/11 13/9", "equity": 0.08634207523932835, "plies": 0, "win": 0.51832, "wins": {"1": 0.36021, "2": 0.15043, "3": 0.00768}, "losses": {"1": 0.3451, "2": 0.12961, "3": 0.00697}, "match_win": 0.5092525290750143, "steps": [[13, 9, 4, false], [13, 11, 2, false]]}, {"name": "24/20 13/11", "equity": 0.05278922382327858, "plies": 0, "win": 0.51374, "wins": {"1": 0.3776, "2": 0.12994, "3": 0.0062}, "losses": {"1": 0.3552, "2": 0.12597, "3": 0.00509}, "match_win": 0.5056569618800387, "steps": [[24, 20, 4, false], [13, 11, 2, false]]}, {"name": "13/9 6/4", "equity": 0.02915724225544669, "plies": 0, "win": 0.50757, "wins": {"1": 0.35883, "2": 0.14156, "3": 0.00718}, "losses": {"1": 0.34756, "2": 0.1364, "3": 0.00846}, "match_win": 0.5031245280006065, "steps": [[13, 9, 4, false], [6, 4, 2, false]]}, {"name": "24/22 13/9", "equity": 0.02424968656783602, "plies": 0, "win": 0.50579, "wins": {"1": 0.36454, "2": 0.13494, "3": 0.0063}, "losses": {"1": 0.35674, "2": 0.13183, "3": 0.00563}, "match_win": 0.5025986279505902, "steps": [[13, 9, 4, false], [24, 22, 2, false]]}], "made": 0, "counts": true, "luck": 0.029912222038449704, "facts": []}, {"turn": 2, "colour": "white", "subject": "play", "rules": "backgammon", "has_cube": true, "xgid": "XGID=-bA---D-C---eE---b-d-b--B-:0:0:1:61:0:0:0:3:10", "kind": "opening", "choices": [{"name": "24/23 8/2", "equity": -0.2369436599132698, "plies": 0, "win": 0.44689, "wins": {"1": 0.32205, "2": 0.11911, "3": 0.00574}, "losses": {"1": 0.37818, "2": 0.16781, "3": 0.00712}, "match_win": 0.47460880924611787, "steps": [[8, 2, 6, false], [24, 23, 1, false]]}, {"name": "13/7 8/7", "equity": -0.26887505259700556, "plies": 0, "win": 0.44065, "wins": {"1": 0.3194, "2": 0.11576, "3": 0.00549}, "losses": {"1": 0.38045, "2": 0.16866, "3": 0.01024}, "match_win": 0.47118699967768873, "steps": [[13, 7, 6, false], [8, 7, 1, false]]}, {"name": "8/2 6/5", "equity": -0.35659361328042755, "plies": 0, "win": 0.41892, "wins": {"1": 0.29756, "2": 0.11583, "3": 0.00554}, "losses": {"1": 0.39191, "2": 0.17776, "3": 0.0114}, "match_win": 0.4617869646322943, "steps": [[8, 2, 6, false], [6, 5, 1, false]]}, {"name": "13/6", "equity": -0.4787498683238041, "plies": 0, "win": 0.39156, "wins": {"1": 0.28717, "2": 0.09972, "3": 0.00468}, "losses": {"1": 0.40907, "2": 0.18788, "3": 0.01148}, "match_win": 0.44869654147127125, "steps": [[13, 7, 6, false], [7, 6, 1, false]]}, {"name": "24/23 24/18", "equity": -0.5113969838351335, "plies": 0, "win": 0.3966, "wins": {"1": 0.30557, "2": 0.08691, "3": 0.00411}, "losses": {"1": 0.37128, "2": 0.22161, "3": 0.01051}, "match_win": 0.4451980341138023, "steps": [[24, 18, 6, false], [24, 23, 1, false]]}], "made": 3, "counts": true, "luck": -0.004816715686051798, "facts": [{"code": "splits", "values": {"best": 2, "made": 1}}, {"code": "rolls", "values": {"rolls": ["5-1", "2-1", "4-1"]}}, {"code": "wins", "values": {"win": 0.44689189034397714, "other_win": 0.39156079158419743}}]}, {"turn": 3, "colour": "black", "subject": "double", "rules": "backgammon", "has_cube": true, "xgid": "XGID=-bA---E-C---eD---b-d-b--B-:0:0:-1:00:0:0:0:3:10", "kind": "opening", "choices": [{"name": "roll", "equity": 0.47874993085861206, "plies": 0, "win": 0.60844, "wins": {"1": 0.40907, "2": 0.18788, "3": 0.01148}, "losses": {"1": 0.28717, "2": 0.09972, "3": 0.00468}, "match_win": 0.55130346523004, "steps": null}, {"name": "double", "equity": 0.41801366209983826, "plies": 0, "win": 0.60844, "wins": {"1": 0.40907, "2": 0.18788, "3": 0.01148}, "losses": {"1": 0.28717, "2": 0.09972, "3": 0.00468}, "match_win": 0.55130346523004, "steps": null}], "made": 0, "counts": true, "luck": null, "facts": []}, {"turn": 3, "colour": "black", "subject": "play", "rules": "backgammon", "has_cube": true, "xgid": "XGID=-bA---E-C---eD---b-d-b--B-:0:0:-1:53:0:0:0:3:10", "kind": "opening", "choices": [{"name": "13/10 13/8", "equity": 0.3843275712266573, "plies": 0, "win": 0.58454, "wins": {"1": 0.38551, "2": 0.18836, "3": 0.01067}, "losses": {"1": 0.2993, "2": 0.11056, "3": 0.0056}, "match_win": 0.541185042370681, "steps": [[13, 8, 5, false], [13, 10, 3, false]]}, {"name": "8/3 6/3", "equity": 0.3797774120049491, "plies": 0, "win": 0.58149, "wins": {"1": 0.37327, "2": 0.1971, "3": 0.01112}, "losses": {"1": 0.29684, "2": 0.11562, "3": 0.00605}, "match_win": 0.5406974413907636, "steps": [[8, 3, 5, false], [6, 3, 3, false]]}, {"name": "24/21 13/8", "equity": 0.3299319735551163, "plies": 0, "win": 0.57669, "wins": {"1": 0.40135, "2": 0.16663, "3": 0.00871}, "losses": {"1": 0.30833, "2": 0.11076, "3": 0.00422}, "match_win": 0.5353559393798896, "steps": [[13, 8, 5, false], [24, 21, 3, false]]}, {"name": "13/5", "equity": 0.31741353639304976, "plies": 0, "win": 0.57021, "wins": {"1": 0.37801, "2": 0.18192, "3": 0.01027}, "losses": {"1": 0.30489, "2": 0.11797, "3": 0.00693}, "match_win": 0.5340144473727226, "steps": [[13, 8, 5, false], [8, 5, 3, false]]}, {"name": "24/16", "equity": 0.26710592116887555, "plies": 0, "win": 0.56863, "wins": {"1": 0.41184, "2": 0.14906, "3": 0.00772}, "losses": {"1": 0.30274, "2": 0.12429, "3": 0.00435}, "match_win": 0.5286234178976252, "steps": [[24, 21, 3, false], [21, 16, 5, false]]}], "made": 1, "counts": true, "luck": -0.09810411449526463, "facts": []}, {"turn": 4, "colour": "white", "subject": "double", "rules": "backgammon", "has_cube": true, "xgid": "XGID=-bA---E-C---eD---a-c-bb-B-:0:0:1:00:0:0:0:3:10", "kind": "opening", "choices": [{"name": "roll", "equity": -0.3797772228717804, "plies": 0, "win": 0.41851, "wins": {"1": 0.29684, "2": 0.11562, "3": 0.00605}, "losses": {"1": 0.37327, "2": 0.1971, "3": 0.01112}, "match_win": 0.45930257887699266, "steps": null}, {"name": "double", "equity": -0.957668125629425, "plies": 0, "win": 0.41851, "wins": {"1": 0.29684, "2": 0.11562, "3": 0.00605}, "losses": {"1": 0.37327, "2": 0.1971, "3": 0.01112}, "match_win": 0.45930257887699266, "steps": null}], "made": 1, "counts": true, "luck": null, "facts": [{"code": "their_take", "values": {"needs": 0.2966004280055542, "has": 0.5814936805982143}}, {"code": "wait", "values": {"ways": 0}}, {"code": "doubler_gammons", "values": {"big": 0.12166730724857189}}]}, {"turn": 4, "colour": "black", "subject": "answer", "rules": "backgammon", "has_cube": true, "xgid": "XGID=-bA---E-C---eD---a-c-bb-B-:0:0:1:00:0:0:0:3:10", "kind": "opening", "choices": [{"name": "take", "equity": 0.957668125629425, "plies": 0, "win": 0.58149, "wins": {"1": 0.37327, "2": 0.1971, "3": 0.01112}, "losses": {"1": 0.29684, "2": 0.11562, "3": 0.00605}, "match_win": 0.5406974211230073, "steps": null}, {"name": "pass", "equity": -1.0, "plies": 0, "win": 0.58149, "wins": {"1": 0.37327, "2": 0.1971, "3": 0.01112}, "losses": {"1": 0.29684, "2": 0.11562, "3": 0.00605}, "match_win": 0.5406974211230073, "steps": null}], "made": 1, "counts": true, "luck": null, "facts": [{"code": "take", "values": {"needs": 0.2966004280055542, "has": 0.5814936805982143}}, {"code": "taker_gammons", "values": {"big": 0.12166730724857189}}]}], "luck": 0.03320895204908956, "result": 0.6071613005521068}');
CREATE TABLE series (
	id VARCHAR NOT NULL, 
	owner VARCHAR NOT NULL, 
	rules VARCHAR NOT NULL, 
	seats JSON NOT NULL, 
	seed VARCHAR NOT NULL, 
	to_points INTEGER, 
	to_games INTEGER, 
	version INTEGER NOT NULL, 
	open_game INTEGER, cube JSON, start VARCHAR, 
	CONSTRAINT series_key PRIMARY KEY (id), 
	CONSTRAINT series_owner_link FOREIGN KEY(owner) REFERENCES players (id)
);
INSERT INTO "series" VALUES('b249633df04ce9c7','local','backgammon','{"white": {"name": "", "level": "expert"}, "black": {"name": "", "level": null}}','1',7,NULL,3,1,'{"jacoby": false, "beavers": false}','XGID=-b---BD-B---eE---c-e----B-:1:-1:-1:00:2:4:0:7:10');
CREATE INDEX series_by_owner ON series (owner);
CREATE INDEX games_by_time ON games (time);
CREATE INDEX matches_by_opening ON matches (opening);
CREATE INDEX matches_by_series ON matches (series);
CREATE INDEX matches_by_time ON matches (time);
CREATE INDEX reviews_by_plies ON reviews (plies);
CREATE INDEX cards_by_match ON cards ("match", number);
COMMIT;
