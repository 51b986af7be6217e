BEGIN TRANSACTION;
CREATE TABLE alembic_version (version_num VARCHAR(32) PRIMARY KEY);
INSERT INTO "alembic_version" VALUES('0002');
CREATE TABLE announcements (
	number INTEGER NOT NULL, 
	at DOUBLE NOT NULL, 
	text TEXT NOT NULL, 
	PRIMARY KEY (number)
);
CREATE TABLE bans (
	network TEXT NOT NULL, 
	PRIMARY KEY (network)
);
CREATE TABLE blocks (
	player BIGINT NOT NULL, 
	blocked BIGINT NOT NULL, 
	PRIMARY KEY (player, blocked)
);
CREATE TABLE card_lists (
	hash TEXT NOT NULL, 
	cards TEXT NOT NULL, 
	PRIMARY KEY (hash)
);
CREATE TABLE challenges (
	challenger BIGINT NOT NULL, 
	challenged BIGINT NOT NULL, 
	code TEXT NOT NULL, 
	terms TEXT NOT NULL, 
	state TEXT NOT NULL, 
	is_news BOOLEAN NOT NULL, 
	changed_at DOUBLE NOT NULL, 
	due DOUBLE NOT NULL, 
	PRIMARY KEY (challenger, challenged)
);
INSERT INTO "challenges" VALUES(1,2,'6MACKN6J','{"game":"classic","options":{},"first":"alternate","rated":true}','seated',0,1.79819181390650653833e+09,1.79879661392945671078e+09);
INSERT INTO "challenges" VALUES(2,1,'CK6KYC8H','{"game":"gomoku","options":{"size":15,"k":5,"exact":false,"opening":"free"},"clock":"3d"}','open',0,1.79819181410513114927e+09,1.79879661410513114931e+09);
CREATE TABLE entrants (
	code TEXT NOT NULL, 
	player BIGINT NOT NULL, 
	active BOOLEAN NOT NULL, 
	PRIMARY KEY (code, player), 
	FOREIGN KEY(code) REFERENCES tournaments (code) ON DELETE CASCADE
);
INSERT INTO "entrants" VALUES('78B7JNTG',18,1);
INSERT INTO "entrants" VALUES('78B7JNTG',19,1);
INSERT INTO "entrants" VALUES('78B7JNTG',20,1);
CREATE TABLE events (
	code TEXT NOT NULL, 
	position INTEGER NOT NULL, 
	snapshot BOOLEAN NOT NULL, 
	at DOUBLE NOT NULL, 
	body TEXT NOT NULL, 
	PRIMARY KEY (code, position), 
	FOREIGN KEY(code) REFERENCES tables (code) ON DELETE CASCADE
);
INSERT INTO "events" VALUES('6MACKN6J',0,1,1.79819181454426407816e+09,'[{"code":"6MACKN6J","spec":{"game":"classic","options":{},"first":"alternate","rated":true,"reserved":[1,2]},"seats":[{"name":"Rated Ada","person":{"id":1,"name":"Rated Ada","epoch":1},"away":true,"stepped_away":true,"called":true},{"name":"Rated Bob","person":{"id":2,"name":"Rated Bob","epoch":1},"away":true,"stepped_away":true,"called":true}],"score":{},"round":{"number":1,"seal":{"terms":{"first":"toss","clock":"none","cheats":false,"hack":false},"terms_hash":"d560e749133ccaf77d4623f526665cbeb560395ccf42785fd4d1bee28b346598","commitment":"e12d0daa3226a31e7da6dcf0c6a732b0270dde96b1d4f04f44ea14a553d5bf54","seed":"6e7677adbbb52778438df1a26d6d03c577ea110f65414b9cd8651e6f99d2d75d"},"deadline":1798191815.9185002,"ratings":[["1000?",null],["1000?",null]]},"talk":{},"bot_seed":"9223c1d7b1c3db34aa7147ec4a95e3345e7b9180bc477533829dc29c3ea50888","stage":"sealing","last_ids":[0,0],"heard":[0,0],"expires_at":1798796613.9185002}]');
INSERT INTO "events" VALUES('6MACKN6J',1,0,1.79819181456208705902e+09,'[{"seats":[{"name":"Rated Ada","person":{"id":1,"name":"Rated Ada","epoch":1},"away":true,"stepped_away":true,"called":true},{"name":"Rated Bob","person":{"id":2,"name":"Rated Bob","epoch":1,"node":"81727fdd"}}]},{}]');
INSERT INTO "events" VALUES('6MACKN6J',2,0,1.79819181457231402399e+09,'[{"seats":[{"name":"Rated Ada","person":{"id":1,"name":"Rated Ada","epoch":1,"node":"81727fdd"}},{"name":"Rated Bob","person":{"id":2,"name":"Rated Bob","epoch":1,"node":"81727fdd"}}],"talk":{"count":1,"notes":[{"n":1,"text":"Game 1. Score: Rated Ada 0, Rated Bob 0, draws 0. Rated Ada wins the toss and plays X."}]},"stage":"playing","seq":1},{"seal":{"terms":{"first":"toss","clock":"none","cheats":false,"hack":false},"terms_hash":"d560e749133ccaf77d4623f526665cbeb560395ccf42785fd4d1bee28b346598","commitment":"e12d0daa3226a31e7da6dcf0c6a732b0270dde96b1d4f04f44ea14a553d5bf54","seed":"6e7677adbbb52778438df1a26d6d03c577ea110f65414b9cd8651e6f99d2d75d","key":"9bfd4a952fb198b85c2ea46f18b50b93fbefccb3bea01989540a50d113df1ba9"},"lineup":[{"name":"Rated Ada","seat":0},{"name":"Rated Bob","seat":1}],"position":[[".........","X",1,null],false,null,0,0],"chance":[["toss",100,72]],"deadline":null,"abort_at":1798191843.9496462}]');
INSERT INTO "events" VALUES('6MACKN6J',3,0,1.798191814587626934e+09,'[{"seq":2,"last_ids":[2,0]},{"position":[["X........","O",2,0],false,null,0,0],"moves":[[1,0,"1,1",false,null,null,null]],"abort_at":1798191843.9652455}]');
INSERT INTO "events" VALUES('6MACKN6J',4,0,1.79819181459287357328e+09,'[{"seq":3,"last_ids":[2,2]},{"position":[["X..O.....","X",3,3],false,null,0,0],"moves":[[2,1,"2,1",false,null,null,null]],"abort_at":null}]');
INSERT INTO "events" VALUES('6MACKN6J',5,0,1.79819181460129904745e+09,'[{"seq":4,"last_ids":[3,2]},{"position":[["XX.O.....","O",4,1],false,null,0,0],"moves":[[3,0,"1,2",false,null,null,null]]}]');
INSERT INTO "events" VALUES('6MACKN6J',6,0,1.79819181460884499551e+09,'[{"seq":5,"last_ids":[3,3]},{"position":[["XX.OO....","X",5,4],false,null,0,0],"moves":[[4,1,"2,2",false,null,null,null]]}]');
INSERT INTO "events" VALUES('6MACKN6J',7,0,1.79819181463016581536e+09,'[{"score":{"wins":[1,0],"last_loser":1},"talk":{"count":3,"notes":[{"n":2,"text":"Rated Ada wins by three in a row. Score: Rated Ada 1, Rated Bob 0, draws 0."},{"n":3,"text":"Ratings: Rated Ada 1105? (+105), Rated Bob 895? (-105)."}]},"stage":"over","seq":6,"last_ids":[4,3]},{"position":[["XXXOO....","O",5,2],false,{"winner":"X","reason":"three in a row"},0,0],"moves":[[5,0,"1,3",false,null,null,null]],"ratings":[["1105?",105],["895?",-105]]}]');
INSERT INTO "events" VALUES('6MACKN6J',8,0,1.79819181466033029557e+09,'[{"seats":[{"name":"Rated Ada","person":{"id":1,"name":"Rated Ada","epoch":1,"node":"81727fdd"},"left":true},{"name":"Rated Bob","person":{"id":2,"name":"Rated Bob","epoch":1,"node":"81727fdd"}}],"talk":{"count":4,"notes":[{"n":4,"text":"Rated Ada has left the table.","to":6}]},"last_ids":[5,3]},{}]');
INSERT INTO "events" VALUES('6MACKN6J',9,0,1.79819181468497920036e+09,'[{"seats":[{"name":"Rated Ada","person":{"id":1,"name":"Rated Ada","epoch":1,"node":"81727fdd"},"left":true},{"name":"Rated Bob","person":{"id":2,"name":"Rated Bob","epoch":1,"node":"81727fdd"},"left":true}],"talk":{"count":5,"notes":[{"n":5,"text":"Rated Bob has left the table.","to":5}]},"stage":"closed","last_ids":[5,4]},{}]');
INSERT INTO "events" VALUES('CC9X38EQ',0,1,1.79819181499845576286e+09,'[{"code":"CC9X38EQ","spec":{"game":"classic","options":{}},"seats":[{"name":"Cy","person":{"id":3,"name":"Cy","epoch":1,"node":"81727fdd"}},{"name":"Clément","bot":"beginner"}],"score":{},"round":{"number":1,"seal":{"terms":{"first":"toss","clock":"none","cheats":true,"hack":false},"terms_hash":"f01ea6acd7fa0629b8df338ea83b6f5c6d32b62265a214d61bbf7ae44ab522aa","commitment":"494f9a52a4a6d47f1b3304bfa61bae15fd11b9cd6cc6519f464c5923ff17a7ad","seed":"955d91b548be7acdf66795a9272e16c40dbc3ea518933438f718a0c83d313612","key":"a3fa992fba8a9fe4194b8bc9ddeee01c54ce0daf35136cacef451a241507baf4"},"lineup":[{"name":"Cy","seat":0},{"name":"Clément","bot":"beginner","seat":1}],"position":[[".........","X",1,null],false,null,0,0],"chance":[["toss",100,67]]},"talk":{"count":2,"notes":[{"n":1,"text":"Game 1. Score: Cy 0, Clément 0, draws 0. Cy wins the toss and plays X."}],"chat":[{"n":2,"text":"Oh, is it now? Hello Cy! Which one am I?","to":3,"speaker":1,"by":"Clément"}]},"bot_seed":"4f18a02aca912d852e9db9413461e34cf14617d240d29341c33f3bbf76dc3d19","stage":"playing","seq":1,"last_ids":[2,0],"heard":[0,0],"expires_at":1798796614.3610992}]');
INSERT INTO "events" VALUES('CC9X38EQ',1,0,1.7981918150264146328e+09,'[{"seq":2,"last_ids":[3,0],"heard":[2,0]},{"position":[["..X......","O",2,2],false,null,0,0],"moves":[[1,0,"1,3",false,null,null,null]],"bot_due":1798191814.3893461}]');
INSERT INTO "events" VALUES('CC9X38EQ',2,0,1.79819181504183125495e+09,'[{"seq":3},{"position":[["..X..O...","X",3,5],false,null,0,0],"moves":[[2,1,"2,3",false,null,null,null]],"bot_due":null}]');
INSERT INTO "events" VALUES('CC9X38EQ',3,0,1.79819181506055808059e+09,'[{"seq":4,"last_ids":[4,0]},{"position":[["..X..OX..","O",4,6],false,null,0,0],"moves":[[3,0,"3,1",false,null,null,null]],"bot_due":1798191814.4235451}]');
INSERT INTO "events" VALUES('CC9X38EQ',4,0,1.79819181507729744908e+09,'[{"seq":5},{"position":[["..XO.OX..","X",5,3],false,null,0,0],"moves":[[4,1,"2,1",false,null,null,null]],"bot_due":null}]');
INSERT INTO "events" VALUES('CC9X38EQ',5,0,1.79819181510052657126e+09,'[{"seq":6,"last_ids":[5,0]},{"position":[["X.XO.OX..","O",6,0],false,null,0,0],"moves":[[5,0,"1,1",false,null,null,null]],"bot_due":1798191814.4733257}]');
INSERT INTO "events" VALUES('CC9X38EQ',6,0,1.79819181511301255226e+09,'[{"score":{"wins":[0,1],"last_loser":0},"talk":{"count":4,"notes":[{"n":3,"text":"Clément wins by three in a row. Score: Cy 0, Clément 1, draws 0."}],"chat":[{"n":4,"text":"Sorry Cy! Which bit did it?","to":3,"speaker":1,"by":"Clément"}]},"stage":"over","seq":7},{"position":[["X.XOOOX..","X",6,4],false,{"winner":"O","reason":"three in a row"},0,0],"moves":[[6,1,"2,2",false,null,null,null]],"bot_due":null}]');
INSERT INTO "events" VALUES('CC9X38EQ',7,0,1.79819181513684439666e+09,'[{"seats":[{"name":"Cy","person":{"id":3,"name":"Cy","epoch":1,"node":"81727fdd"},"left":true},{"name":"Clément","bot":"beginner","left":true}],"talk":{"count":5,"notes":[{"n":5,"text":"Cy has left the table.","to":6}]},"stage":"closed","last_ids":[6,0],"heard":[4,0]},{}]');
INSERT INTO "events" VALUES('VY8D8DTE',0,1,1.7981918152375237942e+09,'[{"code":"VY8D8DTE","spec":{"game":"classic","options":{}},"seats":[{"name":"Cy","person":{"id":3,"name":"Cy","epoch":1,"node":"81727fdd"}},{"name":"Sparky","bot":"amateur","persona":{"id":"sparring","strength":2.0}}],"score":{},"round":{"number":1,"seal":{"terms":{"first":"toss","clock":"none","cheats":true,"hack":false},"terms_hash":"f01ea6acd7fa0629b8df338ea83b6f5c6d32b62265a214d61bbf7ae44ab522aa","commitment":"f2a6e1b3eaee3a7c936e23e2ffb13928d6e5a39e2f2fe0eb361e598f66870ee9","seed":"a56a3784ea42248446c5be1628bc398e3bb01862423c9fe61c33e87b451b9aa4","key":"8cb24c973e8ce1c114554b593c39957ba185df511e223aaa2bd8ccad269a0913"},"lineup":[{"name":"Cy","seat":0},{"name":"Sparky","bot":"amateur","seat":1,"strength":2.0}],"position":[[".........","X",1,null],false,null,0,0],"chance":[["toss",100,95]]},"talk":{"count":3,"notes":[{"n":1,"text":"Game 1. Score: Cy 0, Sparky 0, draws 0. Cy wins the toss and plays X."},{"n":2,"text":"Sparky plays at strength 2 of 5, near Amateur."}],"chat":[{"n":3,"text":"Gloves up, Cy! I have set my dial to you.","to":3,"speaker":1,"by":"Sparky"}]},"bot_seed":"e7e6a9020b95f09c13274e8177c5178adbd9f4b7b7e193f3233bcbf24578a2b7","stage":"playing","seq":1,"last_ids":[7,0],"heard":[0,0],"expires_at":1798796614.6100209}]');
INSERT INTO "events" VALUES('VY8D8DTE',1,0,1.79819181528007245064e+09,'[{"seq":2,"last_ids":[8,0],"heard":[3,0]},{"position":[["..X......","O",2,2],false,null,0,0],"moves":[[1,0,"1,3",false,null,null,null]],"bot_due":1798191814.6413295}]');
INSERT INTO "events" VALUES('VY8D8DTE',2,0,1.79819181532596921923e+09,'[{"seq":3},{"position":[["..X...O..","X",3,6],false,null,0,0],"moves":[[2,1,"3,1",false,null,null,null]],"bot_due":null}]');
INSERT INTO "events" VALUES('VY8D8DTE',3,0,1.79819181536216735842e+09,'[{"seq":4,"last_ids":[9,0]},{"position":[["..X..XO..","O",4,5],false,null,0,0],"moves":[[3,0,"2,3",false,null,null,null]],"bot_due":1798191814.7386065}]');
INSERT INTO "events" VALUES('VY8D8DTE',4,0,1798191815.37064,'[{"seq":5},{"position":[["..X..XOO.","X",5,7],false,null,0,0],"moves":[[4,1,"3,2",false,null,null,null]],"bot_due":null}]');
INSERT INTO "events" VALUES('VY8D8DTE',5,0,1.79819181540855741506e+09,'[{"seq":6,"last_ids":[10,0]},{"position":[["X.X..XOO.","O",6,0],false,null,0,0],"moves":[[5,0,"1,1",false,null,null,null]],"bot_due":1798191814.7857647}]');
INSERT INTO "events" VALUES('VY8D8DTE',6,0,1.79819181542521977423e+09,'[{"seq":7},{"position":[["X.XO.XOO.","X",7,3],false,null,0,0],"moves":[[6,1,"2,1",false,null,null,null]],"bot_due":null}]');
INSERT INTO "events" VALUES('VY8D8DTE',7,0,1.79819181544089531899e+09,'[{"seq":8,"last_ids":[11,0]},{"position":[["X.XOXXOO.","O",8,4],false,null,0,0],"moves":[[7,0,"2,2",false,null,null,null]],"bot_due":1798191814.8181183}]');
INSERT INTO "events" VALUES('VY8D8DTE',8,0,1.79819181545737314222e+09,'[{"score":{"wins":[0,1],"last_loser":0},"talk":{"count":5,"notes":[{"n":4,"text":"Sparky wins by three in a row. Score: Cy 0, Sparky 1, draws 0."}],"chat":[{"n":5,"text":"My round, Cy. I will ease off a notch.","to":3,"speaker":1,"by":"Sparky"}]},"stage":"over","seq":9},{"position":[["X.XOXXOOO","X",8,8],false,{"winner":"O","reason":"three in a row"},0,0],"moves":[[8,1,"3,3",false,null,null,null]],"bot_due":null}]');
INSERT INTO "events" VALUES('VY8D8DTE',9,0,1.79819181550508832927e+09,'[{"seats":[{"name":"Cy","person":{"id":3,"name":"Cy","epoch":1,"node":"81727fdd"},"left":true},{"name":"Sparky","bot":"amateur","left":true,"persona":{"id":"sparring","strength":2.0}}],"talk":{"count":6,"notes":[{"n":6,"text":"Cy has left the table.","to":6}]},"stage":"closed","last_ids":[12,0],"heard":[5,0]},{}]');
INSERT INTO "events" VALUES('9ARB6WED',0,1,1.79819181580421829226e+09,'[{"code":"9ARB6WED","spec":{"game":"classic","options":{},"first":"me","clock":"3d"},"seats":[{"name":"Ada","person":{"id":4,"name":"Ada","epoch":1,"node":"81727fdd"}},{}],"score":{},"round":{},"talk":{},"bot_seed":"60622a388586f698a9c0ee1cd8b7e63a8070d27b8d32e08d3fa2543d48e2eb26","last_ids":[1,0],"heard":[0,0],"expires_at":1798796615.1745064}]');
INSERT INTO "events" VALUES('9ARB6WED',1,0,1.79819181586166143421e+09,'[{"seats":[{"name":"Ada","person":{"id":4,"name":"Ada","epoch":1,"node":"81727fdd"}},{"name":"Bob","person":{"id":5,"name":"Bob","epoch":1,"node":"81727fdd"}}],"round":{"number":1,"seal":{"terms":{"first":"me","clock":"3d","cheats":true,"hack":false},"terms_hash":"0d3b1ed8800430a94479c1bdfe91e1e0826330900c209cd6041f9ab274302e7b","commitment":"640e44d0c57c8a64f424244cdcf8b06ac41e4468c6cb61cb69abf1d52f33baf1","seed":"b4dc3aefed0ed7b8ee7395ffd7bdbc2968e153321ebc92ea68f3e0e55ce43387","key":"c64976c73b5844ed2dc3656988c19c46a48b90519b66ad8ff3e2e01e4de90b71"},"lineup":[{"name":"Ada","seat":0},{"name":"Bob","seat":1}],"position":[[".........","X",1,null],false,null,0,0],"clocks":[[259200,259200],1798191815.2318263]},"talk":{"count":3,"notes":[{"n":1,"text":"Bob sits down opposite Ada."},{"n":2,"text":"Cheats are on (try 49;3). Either of you can switch them off with /fairplay.","to":3},{"n":3,"text":"Game 1. Score: Ada 0, Bob 0, draws 0. Ada plays X."}]},"stage":"playing","seq":1,"last_ids":[1,1],"heard":[0,0]},{}]');
INSERT INTO "events" VALUES('9ARB6WED',2,0,1.79819181590288496019e+09,'[{"seq":2,"last_ids":[4,1]},{"position":[["X........","O",2,0],false,null,0,0],"moves":[[1,0,"1,1",false,null,null,null]],"clocks":[[259200,259200],1798191815.2785807]}]');
INSERT INTO "events" VALUES('9ARB6WED',3,0,1.79819181592741036412e+09,'[{"seq":3,"last_ids":[4,3]},{"position":[["XO.......","X",3,1],false,null,0,0],"moves":[[2,1,"1,2",false,null,null,null]],"clocks":[[259200,259200],1798191815.3031213]}]');
INSERT INTO "events" VALUES('9ARB6WED',4,0,1.79819181595491576195e+09,'[{"seq":4,"last_ids":[9,3]},{"position":[["XOX......","O",4,2],false,null,0,0],"moves":[[3,0,"1,3",false,null,null,null]],"clocks":[[259200,259200],1798191815.3306124]}]');
INSERT INTO "events" VALUES('9ARB6WED',5,0,1.79819181596683454506e+09,'[{"talk":{"count":4,"chat":[{"n":4,"text":"à toi","to":3,"speaker":0,"by":"Ada"}]},"last_ids":[11,3],"heard":[4,0]},{}]');
INSERT INTO "events" VALUES('4P9NBKX8',0,1,1.79819181609336805347e+09,'[{"code":"4P9NBKX8","spec":{"game":"party","options":{"event_rate":0.35,"pick_seconds":8},"first":"me","clock":"3d"},"seats":[{"name":"Ada","person":{"id":6,"name":"Ada","epoch":1,"node":"81727fdd"}},{}],"score":{},"round":{},"talk":{},"bot_seed":"7c72d15855d420313d256dd830c667b2d3ea8b94a4b170fb66c85ed4214fa1fe","last_ids":[1,0],"heard":[0,0],"expires_at":1798796615.4691207}]');
INSERT INTO "events" VALUES('4P9NBKX8',1,0,1.79819181613699674605e+09,'[{"seats":[{"name":"Ada","person":{"id":6,"name":"Ada","epoch":1,"node":"81727fdd"}},{"name":"Bob","person":{"id":7,"name":"Bob","epoch":1,"node":"81727fdd"}}],"round":{"number":1,"seal":{"terms":{"event_rate":0.35,"pick_seconds":8,"first":"me","clock":"3d","cheats":true,"hack":false},"terms_hash":"fd282723a1d984a7a6f797767a794abf1e0d542d74895133484f17dfb6db15e6","commitment":"2319fde999a8d26a20c721eef5e619462235736fd9212d4d0b17124c891b04e1","seed":"243b26b7e2ae7ee83faf9df9147def2735f9acc683255bee6661cd6b63ec5776","key":"6091315fbcea6e8cb120f1ed6faece5346cac650bf98fa047fccc8ef6e821048"},"version":2,"lineup":[{"name":"Ada","seat":0},{"name":"Bob","seat":1}],"position":[[0.35,8,".........","X",1,null,[0,0],false,null,2],false,null,0,0],"clocks":[[259200,259200],1798191815.5125585]},"talk":{"count":3,"notes":[{"n":1,"text":"Bob sits down opposite Ada."},{"n":2,"text":"Cheats are on (try 49;3). Either of you can switch them off with /fairplay.","to":3},{"n":3,"text":"Game 1. Score: Ada 0, Bob 0, draws 0. Ada plays X."}]},"stage":"playing","seq":1,"last_ids":[1,1],"heard":[0,0]},{}]');
INSERT INTO "events" VALUES('4P9NBKX8',2,0,1.79819181616730618478e+09,'[{"talk":{"count":5,"notes":[{"n":4,"text":"Ada plays 1,1.","cue":{"ms":350,"effect":"pulse","waves":[["1,1"]],"board":{"rows":["X..","...","..."],"last":["1,1"]}}},{"n":5,"text":"There was a bomb under the tile, and Bob gets it.","cue":{"ms":2300,"banner":"A bomb!","stage":{"width":48,"height":12,"sprites":[{"frames":[["▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀"]],"path":[[0,0,11]],"ink":"brown","drawings":[{"shapes":[{"path":"M0 0h480v8h-480z","fill":"brown"}],"width":480,"height":20}]},{"frames":[["*"],["+"],["x"]],"path":[[1700,43,6],[2100,34,4]],"ink":"yellow","frame_ms":80,"until":2300},{"frames":[["*"],["+"],["x"]],"path":[[1700,43,6],[2100,38,3]],"ink":"green","frame_ms":90,"until":2300},{"frames":[["*"],["+"],["x"]],"path":[[1700,43,6],[2100,43,2]],"ink":"purple","frame_ms":100,"until":2300},{"frames":[["*"],["+"],["x"]],"path":[[1700,43,6],[2100,48,3]],"ink":"orange","frame_ms":110,"until":2300},{"frames":[["*"],["+"],["x"]],"path":[[1700,43,6],[2100,52,4]],"ink":"blue","frame_ms":120,"until":2300},{"frames":[["*"],["+"],["x"]],"path":[[1700,43,6],[2100,54,6]],"ink":"red","frame_ms":130,"until":2300},{"frames":[["*"],["+"],["x"]],"path":[[1700,43,6],[2100,51,8]],"ink":"yellow","frame_ms":140,"until":2300},{"frames":[["*"],["+"],["x"]],"path":[[1700,43,6],[2100,46,9]],"ink":"green","frame_ms":150,"until":2300},{"frames":[["*"],["+"],["x"]],"path":[[1700,43,6],[2100,40,9]],"ink":"purple","frame_ms":160,"until":2300},{"frames":[["*"],["+"],["x"]],"path":[[1700,43,6],[2100,35,8]],"ink":"orange","frame_ms":170,"until":2300},{"frames":[["*"],["+"],["x"]],"path":[[1700,43,6],[2100,32,6]],"ink":"blue","frame_ms":180,"until":2300},{"frames":[["    ╭─ "," ▄▄█▄▄ ","█▀█████","▀█████▀"]],"path":[[480,6,7],[800,6,7],[950,11,3],[1100,15,7],[1250,20,4],[1400,24,7],[1550,28,5],[1700,32,7]],"ink":"purple","drawings":[{"shapes":[{"path":"M35 22q2-16 26-12","stroke":"#c9a36a","width":4},{"path":"M28 19h14v12h-14z","fill":"#5b6275","stroke":"#9aa3b8"},{"path":"M35 26a26 26 0 1 1 -.1 0z","fill":"#343948","stroke":"#9aa3b8"},{"path":"M18 50q1-12 13-15","stroke":"#ffffff","width":4,"opacity":0.7}],"width":70,"height":80}]},{"frames":[["*"],["+"],["x"]],"path":[[480,12,7],[800,12,7],[950,17,3],[1100,21,7],[1250,26,4],[1400,30,7],[1550,34,5],[1700,38,7]],"ink":"orange","frame_ms":90},{"frames":[["┌─────────┐","│         │","│         │","│         │","└─────────┘"]],"path":[[0,4,6],[80,5,6],[160,3,6],[240,5,6],[320,4,6],[550,4,0]],"ink":"grey","drawings":[{"shapes":[{"path":"M6 8h98v84h-98z","fill":"#d9dce3","stroke":"#2b2f3a","width":3}],"width":110}]},{"frames":[["▀▄ ▄▀","  █  ","▄▀ ▀▄"]],"path":[[0,7,7],[80,8,7],[160,6,7],[240,8,7],[320,7,7],[550,7,1]],"ink":"X","drawings":[{"shapes":[{"path":"M7 12l36 36M43 12 7 48","stroke":"X","width":9}],"width":50,"height":60}]},{"frames":[["▄▀▀▀▄","█   █","▀▄▄▄▀"]],"path":[[0,41,8],[1700,41,8],[1820,41,6],[1940,41,8],[2060,41,6],[2180,41,8]],"ink":"O","drawings":[{"shapes":[{"path":"M25 11a19 19 0 1 1 -.1 0z","stroke":"O","width":9}],"width":50,"height":60}]},{"frames":[["Uh-oh."]],"path":[[550,17,1]],"ink":"X","until":1700},{"frames":[["+1 bomb"]],"path":[[1700,32,5]],"ink":"orange"}],"captions":[[0,"Something ticks under the tile..."],[800,"A bomb! It goes to O."]]},"sound":[{"hz":140,"ms":300,"wave":"saw","to_hz":260},{"hz":0,"ms":100},{"hz":659,"ms":140,"wave":"square"},{"hz":523,"ms":260,"wave":"square"},{"hz":200,"ms":300,"to_hz":700},{"hz":200,"ms":300,"to_hz":700},{"hz":200,"ms":300,"to_hz":700},{"hz":1047,"ms":160}]}}]},"seq":2,"last_ids":[4,1]},{"position":[[0.35,8,"X........","O",2,0,[0,1],false,null,2],false,null,0,0],"moves":[[1,0,"1,1",true,null,null,null]],"chance":[["event",10000,605],["which event",3,0]],"cues_until":1798191818.1930408,"clocks":[[259200,259200],1798191815.5430408]}]');
INSERT INTO "events" VALUES('4P9NBKX8',3,0,1.79819181620500016206e+09,'[{"talk":{"count":7,"notes":[{"n":6,"text":"Bob plays 1,2.","cue":{"ms":350,"effect":"pulse","waves":[["1,2"]],"board":{"rows":["XO.","...","..."],"last":["1,2"]}}},{"n":7,"text":"Rock, paper, scissors, for a bomb! You have 8 s.","cue":{"ms":1600,"banner":"Minigame!","stage":{"width":72,"height":12,"sprites":[{"frames":[["*"],["+"],["x"]],"path":[[1150,15,5],[1450,6,3]],"ink":"yellow","frame_ms":80,"until":1600},{"frames":[["*"],["+"],["x"]],"path":[[1150,15,5],[1450,15,1]],"ink":"purple","frame_ms":100,"until":1600},{"frames":[["*"],["+"],["x"]],"path":[[1150,15,5],[1450,24,3]],"ink":"blue","frame_ms":120,"until":1600},{"frames":[["*"],["+"],["x"]],"path":[[1150,15,5],[1450,23,7]],"ink":"yellow","frame_ms":140,"until":1600},{"frames":[["*"],["+"],["x"]],"path":[[1150,15,5],[1450,12,8]],"ink":"purple","frame_ms":160,"until":1600},{"frames":[["*"],["+"],["x"]],"path":[[1150,15,5],[1450,4,5]],"ink":"blue","frame_ms":180,"until":1600},{"frames":[["    ▄▄▓▓▄    ","  ▄▓▓▒▓▓▓▓▄  "," ▓▓▒▓▓▓▒▓▓▓▄ "," ▓▓▓▓▒▓▓▓▒▓▓ ","  ▀▀▓▓▓▓▓▀▀  "]],"path":[[0,9,0],[130,9,4],[210,9,2],[290,9,3]],"ink":"grey","drawings":[{"shapes":[{"path":"M32 80 22 54 36 26 66 14 96 24 110 54 101 81 66 89z","fill":"#a3a7ab","stroke":"#55595e","width":3},{"path":"M47 33l9 11-5 10M56 44l11 2M88 54l-10 9 3 13M52 72h2M76 34h2M64 62h1","stroke":"#55595e","width":3}],"width":130}]},{"frames":[["R O C K !"]],"path":[[130,11,9]],"ink":"grey"},{"frames":[["*"],["+"],["x"]],"path":[[1150,35,5],[1450,30,2]],"ink":"green","frame_ms":90,"until":1600},{"frames":[["*"],["+"],["x"]],"path":[[1150,35,5],[1450,40,2]],"ink":"orange","frame_ms":110,"until":1600},{"frames":[["*"],["+"],["x"]],"path":[[1150,35,5],[1450,46,5]],"ink":"red","frame_ms":130,"until":1600},{"frames":[["*"],["+"],["x"]],"path":[[1150,35,5],[1450,38,8]],"ink":"green","frame_ms":150,"until":1600},{"frames":[["*"],["+"],["x"]],"path":[[1150,35,5],[1450,27,7]],"ink":"orange","frame_ms":170,"until":1600},{"frames":[["  ┌───────┐  ","  │ ~~~ ~ │  ","  │ ~ ~~~ │  ","  │ ~~~   │  ","  └───────┘  "]],"path":[[400,29,0],[530,29,4],[610,29,2],[690,29,3]],"ink":"yellow","drawings":[{"shapes":[{"path":"M36 7h44l17 17v69H36zM80 7v17h17","fill":"#fdf6dc","stroke":"#a68f52","width":3},{"path":"M46 38h40M46 50h40M46 62h40M46 74h26","stroke":"#6c9bd8","width":3}],"width":130}]},{"frames":[["P A P E R !"]],"path":[[530,30,9]],"ink":"yellow"},{"frames":[["*"],["+"],["x"]],"path":[[1150,55,5],[1450,55,1]],"ink":"purple","frame_ms":100,"until":1600},{"frames":[["*"],["+"],["x"]],"path":[[1150,55,5],[1450,64,3]],"ink":"blue","frame_ms":120,"until":1600},{"frames":[["*"],["+"],["x"]],"path":[[1150,55,5],[1450,63,7]],"ink":"yellow","frame_ms":140,"until":1600},{"frames":[["*"],["+"],["x"]],"path":[[1150,55,5],[1450,52,8]],"ink":"purple","frame_ms":160,"until":1600},{"frames":[["*"],["+"],["x"]],"path":[[1150,55,5],[1450,44,5]],"ink":"blue","frame_ms":180,"until":1600},{"frames":[["  \\\\     //+ ","    \\\\ //    ","     (o)     ","  ╭─╮/ \\╭─╮  ","  ╰─╯   ╰─╯  "]],"path":[[800,49,0],[930,49,4],[1010,49,2],[1090,49,3]],"ink":"blue","drawings":[{"shapes":[{"path":"M48 65a15 15 0 1 1 -.1 0zM48 73a7 7 0 1 0 .1 0zM82 65a15 15 0 1 1 -.1 0zM82 73a7 7 0 1 0 .1 0z","fill":"#e5484d","stroke":"#8f2226"},{"path":"M32 5Q70 22 78 68L62 68Q32 44 32 5zM98 5Q60 22 52 68L68 68Q98 44 98 5z","fill":"#a9d2f5","stroke":"#39699a","width":3},{"path":"M39 16q5 14 14 26M91 16q-5 14-14 26","stroke":"#ffffff","width":3},{"path":"M65 55h.1","stroke":"#39699a","width":6}],"width":130}]},{"frames":[["S C I S S O R S !"]],"path":[[930,47,9]],"ink":"blue"}],"captions":[[0,"Rock, paper, scissors, for a bomb!"]]},"sound":[{"hz":523,"ms":110,"wave":"square"},{"hz":523,"ms":170,"wave":"saw"},{"hz":0,"ms":120},{"hz":659,"ms":110,"wave":"square"},{"hz":659,"ms":170,"wave":"saw"},{"hz":0,"ms":120},{"hz":784,"ms":110,"wave":"square"},{"hz":784,"ms":170,"wave":"saw"},{"hz":0,"ms":120},{"hz":1047,"ms":280,"wave":"square"}]}}]},"seq":3,"last_ids":[4,3]},{"position":[[0.35,8,"XO.......","X",3,1,[0,1],false,[[[["rock","stone"],["scissors","paper"],["paper","paper"]],null,0,false,null,true],[[["paper","steel"],["rock","stone"],["paper","stone"]],null,0,false,null,true]],2],false,null,0,0],"moves":[[2,1,"1,2",true,null,null,null]],"chance":[["event",10000,3376],["which event",3,1],["hand",48,15],["object",3,0],["object",2,1],["object",1,0],["hand",48,9],["object",3,2],["object",2,0],["object",1,0]],"cues_until":1798191820.143041,"clocks":[[259200,259200],1798191815.5806398]}]');
INSERT INTO "events" VALUES('4P9NBKX8',4,0,1.79819181623992848393e+09,'[{"talk":{"count":8,"notes":[{"n":8,"text":"Ada has picked.","cue":{"sound":[{"hz":220,"ms":45,"wave":"square"},{"hz":0,"ms":30},{"hz":165,"ms":70,"wave":"square"}]}}]},"last_ids":[9,3]},{"position":[[0.35,8,"XO.......","X",3,1,[0,1],false,[[[["rock","stone"],["scissors","paper"],["paper","paper"]],null,0,true,["rock","stone"],true],[[["paper","steel"],["rock","stone"],["paper","stone"]],null,0,false,null,true]],2],false,null,0,0],"moves":[[3,0,"pick 1",true,"X",null,""]],"clocks":[[259199.965,259199.965],1798191815.6159177]}]');
INSERT INTO "events" VALUES('4P9NBKX8',5,0,1.7981918162689967156e+09,'[{"talk":{"count":11,"notes":[{"n":9,"text":"Ada plays a plain rock. Bob plays a steel sheet.","cue":{"ms":3900,"banner":"Rock, paper, scissors","stage":{"width":72,"height":12,"sprites":[{"frames":[["VS"]],"path":[[500,35,6]],"ink":"red","until":2000},{"frames":[["▀▄ ▄▀","  █  ","▄▀ ▀▄"]],"path":[[0,1,0]],"ink":"X","drawings":[{"shapes":[{"path":"M7 12l36 36M43 12 7 48","stroke":"X","width":9}],"width":50,"height":60}]},{"frames":[["    ▄▄▓▓▄    ","  ▄▓▓▒▓▓▓▓▄  "," ▓▓▒▓▓▓▒▓▓▓▄ "," ▓▓▓▓▒▓▓▓▒▓▓ ","  ▀▀▓▓▓▓▓▀▀  "]],"path":[[0,0,4],[500,11,4]],"ink":"grey","until":1300,"drawings":[{"shapes":[{"path":"M32 80 22 54 36 26 66 14 96 24 110 54 101 81 66 89z","fill":"#a3a7ab","stroke":"#55595e","width":3},{"path":"M47 33l9 11-5 10M56 44l11 2M88 54l-10 9 3 13M52 72h2M76 34h2M64 62h1","stroke":"#55595e","width":3}],"width":130}]},{"frames":[["a plain rock"]],"path":[[500,11,10]],"ink":"grey"},{"frames":[["= ROCK"]],"path":[[1300,14,11]],"ink":"X"},{"frames":[["▄▀▀▀▄","█   █","▀▄▄▄▀"]],"path":[[0,66,0]],"ink":"O","drawings":[{"shapes":[{"path":"M25 11a19 19 0 1 1 -.1 0z","stroke":"O","width":9}],"width":50,"height":60}]},{"frames":[["  ╔═══════╗+ ","  ║o  // o║  ","  ║  //   ║  ","  ║o//   o║  ","  ╚═══════╝  "]],"path":[[0,59,4],[500,48,4]],"ink":"blue","until":1300,"drawings":[{"shapes":[{"path":"M22 20a15 15 0 1 1 -.1 0zM22 28a7 7 0 1 0 .1 0zM22 54a15 15 0 1 1 -.1 0zM22 62a7 7 0 1 0 .1 0z","fill":"#e5484d","stroke":"#8f2226"},{"path":"M36 7h44l17 17v69H36zM80 7v17h17","fill":"#a9d2f5","stroke":"#39699a","width":3},{"path":"M50 58l24-24M56 70l30-30","stroke":"#ffffff","width":3}],"width":130}]},{"frames":[["a steel sheet"]],"path":[[500,48,10]],"ink":"blue"},{"frames":[["= SCISSORS"]],"path":[[1300,49,11]],"ink":"O"},{"frames":[["*"],["+"],["x"]],"path":[[2300,36,5],[2700,27,3]],"ink":"yellow","frame_ms":80,"until":2900},{"frames":[["*"],["+"],["x"]],"path":[[2300,36,5],[2700,31,2]],"ink":"green","frame_ms":90,"until":2900},{"frames":[["*"],["+"],["x"]],"path":[[2300,36,5],[2700,36,1]],"ink":"purple","frame_ms":100,"until":2900},{"frames":[["*"],["+"],["x"]],"path":[[2300,36,5],[2700,41,2]],"ink":"orange","frame_ms":110,"until":2900},{"frames":[["*"],["+"],["x"]],"path":[[2300,36,5],[2700,45,3]],"ink":"blue","frame_ms":120,"until":2900},{"frames":[["*"],["+"],["x"]],"path":[[2300,36,5],[2700,47,5]],"ink":"red","frame_ms":130,"until":2900},{"frames":[["*"],["+"],["x"]],"path":[[2300,36,5],[2700,44,7]],"ink":"yellow","frame_ms":140,"until":2900},{"frames":[["*"],["+"],["x"]],"path":[[2300,36,5],[2700,39,8]],"ink":"green","frame_ms":150,"until":2900},{"frames":[["*"],["+"],["x"]],"path":[[2300,36,5],[2700,33,8]],"ink":"purple","frame_ms":160,"until":2900},{"frames":[["*"],["+"],["x"]],"path":[[2300,36,5],[2700,28,7]],"ink":"orange","frame_ms":170,"until":2900},{"frames":[["*"],["+"],["x"]],"path":[[2300,36,5],[2700,25,5]],"ink":"blue","frame_ms":180,"until":2900},{"frames":[["    ▄▄▓▓▄    ","  ▄▓▓▒▓▓▓▓▄  "," ▓▓▒▓▓▓▒▓▓▓▄ "," ▓▓▓▓▒▓▓▓▒▓▓ ","  ▀▀▓▓▓▓▓▀▀  "]],"path":[[1300,11,4],[1800,11,4],[2000,8,4],[2300,24,4],[2800,11,4]],"ink":"grey","drawings":[{"shapes":[{"path":"M32 80 22 54 36 26 66 14 96 24 110 54 101 81 66 89z","fill":"#a3a7ab","stroke":"#55595e","width":3},{"path":"M47 33l9 11-5 10M56 44l11 2M88 54l-10 9 3 13M52 72h2M76 34h2M64 62h1","stroke":"#55595e","width":3}],"width":130}]},{"frames":[["  \\\\     //+ ","    \\\\ //    ","     (o)     ","  ╭─╮/ \\╭─╮  ","  ╰─╯   ╰─╯  "]],"path":[[1300,48,4],[1800,48,4],[2000,51,4],[2300,35,4],[2550,44,4]],"ink":"blue","until":2550,"drawings":[{"shapes":[{"path":"M48 65a15 15 0 1 1 -.1 0zM48 73a7 7 0 1 0 .1 0zM82 65a15 15 0 1 1 -.1 0zM82 73a7 7 0 1 0 .1 0z","fill":"#e5484d","stroke":"#8f2226"},{"path":"M32 5Q70 22 78 68L62 68Q32 44 32 5zM98 5Q60 22 52 68L68 68Q98 44 98 5z","fill":"#a9d2f5","stroke":"#39699a","width":3},{"path":"M39 16q5 14 14 26M91 16q-5 14-14 26","stroke":"#ffffff","width":3},{"path":"M65 55h.1","stroke":"#39699a","width":6}],"width":130}]},{"frames":[["  :       :  ","     : :     ","      :      ","   : : : :   ","  : :   : :  "]],"path":[[2550,44,4]],"ink":"blue","until":2800},{"frames":[["     .  .    ","       .     ","   .     .   ","  .     .    "]],"path":[[2800,44,5]],"ink":"blue","until":3050},{"frames":[["    .:.      "," ..:::::.. . "]],"path":[[3050,44,7]],"ink":"blue"},{"frames":[["    ╭─ "," ▄▄█▄▄ ","█▀█████","▀█████▀"]],"path":[[2600,33,0],[3200,14,0]],"ink":"purple","drawings":[{"shapes":[{"path":"M35 22q2-16 26-12","stroke":"#c9a36a","width":4},{"path":"M28 19h14v12h-14z","fill":"#5b6275","stroke":"#9aa3b8"},{"path":"M35 26a26 26 0 1 1 -.1 0z","fill":"#343948","stroke":"#9aa3b8"},{"path":"M18 50q1-12 13-15","stroke":"#ffffff","width":4,"opacity":0.7}],"width":70,"height":80}]},{"frames":[["*"],["+"],["x"]],"path":[[2600,39,0],[3200,20,0]],"ink":"orange","frame_ms":90}],"captions":[[0,"X against O..."],[1300,"Masks off!"],[2300,"Rock blunts scissors: X wins a bomb!"]]},"sound":[{"hz":1800,"ms":35,"wave":"noise"},{"hz":0,"ms":45},{"hz":1800,"ms":35,"wave":"noise"},{"hz":0,"ms":45},{"hz":1800,"ms":35,"wave":"noise"},{"hz":0,"ms":45},{"hz":1800,"ms":35,"wave":"noise"},{"hz":0,"ms":45},{"hz":1800,"ms":35,"wave":"noise"},{"hz":0,"ms":45},{"hz":1800,"ms":35,"wave":"noise"},{"hz":0,"ms":45},{"hz":1800,"ms":35,"wave":"noise"},{"hz":0,"ms":45},{"hz":1800,"ms":35,"wave":"noise"},{"hz":0,"ms":45},{"hz":1800,"ms":35,"wave":"noise"},{"hz":0,"ms":45},{"hz":1800,"ms":35,"wave":"noise"},{"hz":0,"ms":45},{"hz":1800,"ms":35,"wave":"noise"},{"hz":0,"ms":45},{"hz":0,"ms":420},{"hz":880,"ms":300,"to_hz":1319},{"hz":0,"ms":700},{"hz":3000,"ms":160,"wave":"noise"},{"hz":523,"ms":120,"wave":"saw"},{"hz":784,"ms":120,"wave":"saw"},{"hz":659,"ms":120,"wave":"saw"},{"hz":1047,"ms":120,"wave":"saw"},{"hz":1047,"ms":120,"wave":"saw"}]}},{"n":10,"text":"In Bob''s hand the plain rock is rock, so the stone sheet is paper, so the steel sheet is scissors."},{"n":11,"text":"Rock blunts scissors: Ada wins a bomb!"}]},"seq":4,"last_ids":[9,5]},{"position":[[0.35,8,"XO.......","X",3,1,[1,1],false,null,2],false,null,0,0],"moves":[[3,1,"pick 1",true,null,null,""]],"cues_until":1798191824.043041,"clocks":[[259200,259200],1798191815.644724]}]');
INSERT INTO "events" VALUES('4P9NBKX8',6,0,1.79819181630442953114e+09,'[{"talk":{"count":12,"chat":[{"n":12,"text":"à toi","to":3,"speaker":0,"by":"Ada"}]},"last_ids":[13,5],"heard":[12,0]},{}]');
INSERT INTO "events" VALUES('EB9EKDCD',0,1,1.7981918164804029464e+09,'[{"code":"EB9EKDCD","spec":{"game":"gomoku","options":{"size":7,"k":5,"exact":false,"opening":"free"},"first":"me","clock":"3d"},"seats":[{"name":"Ada","person":{"id":8,"name":"Ada","epoch":1,"node":"81727fdd"}},{}],"score":{},"round":{},"talk":{},"bot_seed":"e2c6192c7a4612b2da1ebdbccd4cc0da7bbffa05801d7d50cf38138988f6f323","last_ids":[1,0],"heard":[0,0],"expires_at":1798796615.8494098}]');
INSERT INTO "events" VALUES('EB9EKDCD',1,0,1.79819181652954101558e+09,'[{"seats":[{"name":"Ada","person":{"id":8,"name":"Ada","epoch":1,"node":"81727fdd"}},{"name":"Bob","person":{"id":9,"name":"Bob","epoch":1,"node":"81727fdd"}}],"round":{"number":1,"seal":{"terms":{"size":7,"k":5,"exact":false,"opening":"free","first":"me","clock":"3d","cheats":true,"hack":false},"terms_hash":"99136b7b3c0676018859b0c05323818fb0227f279c034d232015f42a6268cc36","commitment":"864ec68f0934b50769b61b712f4a6f55c8538c074032e5a08e90ccba4b7adc13","seed":"04c3deb3f80c6496f229460fd6ef014b8da948488424815c66aa055d5e835083","key":"85d246e59be243369270e6eba17086735fa72088a71b6d4bea9b7204fc85d4b0"},"lineup":[{"name":"Ada","seat":0},{"name":"Bob","seat":1}],"position":[[".................................................",7,5,false,"X",1,null,"play",[]],false,null,0,0],"clocks":[[259200,259200],1798191815.898402]},"talk":{"count":3,"notes":[{"n":1,"text":"Bob sits down opposite Ada."},{"n":2,"text":"Cheats are on (try 49;3). Either of you can switch them off with /fairplay.","to":3},{"n":3,"text":"Game 1. Score: Ada 0, Bob 0, draws 0. Ada plays X."}]},"stage":"playing","seq":1,"last_ids":[1,1],"heard":[0,0]},{}]');
INSERT INTO "events" VALUES('EB9EKDCD',2,0,1.79819181658089041709e+09,'[{"seq":2,"last_ids":[4,1]},{"position":[["X................................................",7,5,false,"O",2,0,"play",[]],false,null,0,0],"moves":[[1,0,"1,1",false,null,null,null]],"clocks":[[259200,259200],1798191815.9498098]}]');
INSERT INTO "events" VALUES('EB9EKDCD',3,0,1.79819181661646437645e+09,'[{"seq":3,"last_ids":[4,3]},{"position":[["XO...............................................",7,5,false,"X",3,1,"play",[]],false,null,0,0],"moves":[[2,1,"1,2",false,null,null,null]],"clocks":[[259200,259200],1798191815.9853697]}]');
INSERT INTO "events" VALUES('EB9EKDCD',4,0,1.79819181664484095575e+09,'[{"seq":4,"last_ids":[9,3]},{"position":[["XOX..............................................",7,5,false,"O",4,2,"play",[]],false,null,0,0],"moves":[[3,0,"1,3",false,null,null,null]],"clocks":[[259200,259200],1798191816.0137742]}]');
INSERT INTO "events" VALUES('EB9EKDCD',5,0,1.79819181666581130027e+09,'[{"talk":{"count":4,"chat":[{"n":4,"text":"à toi","to":3,"speaker":0,"by":"Ada"}]},"last_ids":[11,3],"heard":[4,0]},{}]');
INSERT INTO "events" VALUES('HJ8RNBFA',0,1,1.79819181682171034815e+09,'[{"code":"HJ8RNBFA","spec":{"game":"tactics","options":{"actions_per_turn":3},"first":"me","clock":"3d"},"seats":[{"name":"Ada","person":{"id":10,"name":"Ada","epoch":1,"node":"81727fdd"}},{}],"score":{},"round":{},"talk":{},"bot_seed":"98bc61e487e5bf1febd2c8cb4b8c84db6daa1de7f8114e2345514a827c7aa148","last_ids":[1,0],"heard":[0,0],"expires_at":1798796616.1992772}]');
INSERT INTO "events" VALUES('HJ8RNBFA',1,0,1.79819181689566683773e+09,'[{"seats":[{"name":"Ada","person":{"id":10,"name":"Ada","epoch":1,"node":"81727fdd"}},{"name":"Bob","person":{"id":11,"name":"Bob","epoch":1,"node":"81727fdd"}}],"round":{"number":1,"seal":{"terms":{"actions_per_turn":3,"first":"me","clock":"3d","cheats":true,"hack":false},"terms_hash":"c2a30b469a206c967eab1ab7f770c29751463c74f1841aeb01158c204be9be72","commitment":"553ef59c3b0749b35d6ce0076c335e47bd7bad1393c0dc4155bac9862cd96147","seed":"f2fd3c0eb5ee24bdedae9b77cbbe05cadc32293b0eed4c2ff353e293bbeb975c","key":"01041b93bf1544996821083a8f76f800b9a6262861e4985aec5601342d6fcb39"},"version":2,"lineup":[{"name":"Ada","seat":0},{"name":"Bob","seat":1}],"position":[[[3,[1,24,null],[1,3,3,2,0],6,3,6,4,2,true],[[1,["wall","wall","wall","push","push","remove","remove","remove","double"],["double","double","push"],[],0,0],[1,["wall","wall","wall","push","push","remove","remove","double","double"],["remove","double","push"],[],0,0]],".................................................................................",[],"X",1,0,false,false,[],[],false],false,null,0,0],"chance":[["card for X",12,9],["card for X",11,9],["card for X",10,4],["card for O",12,7],["card for O",11,10],["card for O",10,5]],"clocks":[[259200,259200],1798191816.2729242]},"talk":{"count":4,"notes":[{"n":1,"text":"Bob sits down opposite Ada."},{"n":2,"text":"Cheats are on (try 49;3). Either of you can switch them off with /fairplay.","to":3},{"n":3,"text":"Game 1. Score: Ada 0, Bob 0, draws 0. Ada plays X."},{"n":4,"text":"Bob moves second, and so gets 1 extra energy now and 1 on turn 24."}]},"stage":"playing","seq":1,"last_ids":[1,1],"heard":[0,0]},{}]');
INSERT INTO "events" VALUES('HJ8RNBFA',2,0,1.7981918169324691295e+09,'[{"talk":{"count":5,"notes":[{"n":5,"text":"Ada plays 1,1."}]},"seq":2,"last_ids":[4,1]},{"position":[[[3,[1,24,null],[1,3,3,2,0],6,3,6,4,2,true],[[1,["wall","wall","wall","push","push","remove","remove","remove","double"],["double","double","push"],[],0,0],[1,["wall","wall","wall","push","push","remove","remove","double","double"],["remove","double","push"],[],0,0]],"X................................................................................",[],"X",1,1,true,false,[0],[],false],false,null,0,0],"moves":[[1,0,"1,1",true,null,null,null]],"clocks":[[259200,259200],1798191816.3098786]}]');
INSERT INTO "events" VALUES('HJ8RNBFA',3,0,1.79819181696450018886e+09,'[{"talk":{"count":6,"notes":[{"n":6,"text":"Ada shields 1,1 for 4 turns.","cue":{"ms":450,"banner":"SHIELD","effect":"pulse","waves":[["1,1"]],"sound":[{"hz":392,"ms":130,"to_hz":784},{"hz":1175,"ms":180}]}}]},"seq":3,"last_ids":[7,1]},{"position":[[[3,[1,24,null],[1,3,3,2,0],6,3,6,4,2,true],[[1,["wall","wall","wall","push","push","remove","remove","remove","double"],["double","double","push"],[],2,0],[1,["wall","wall","wall","push","push","remove","remove","double","double"],["remove","double","push"],[],0,0]],"X................................................................................",[["shield",0,"X",4]],"X",1,2,true,false,[0],[],false],false,null,0,0],"moves":[[2,0,"shield 1,1",true,null,null,null]],"cues_until":1798191816.791486,"clocks":[[259200,259200],1798191816.341486]}]');
INSERT INTO "events" VALUES('HJ8RNBFA',4,0,1.79819181699197435373e+09,'[{"talk":{"count":7,"notes":[{"n":7,"text":"Ada ends the turn."}]},"seq":4,"last_ids":[10,1]},{"position":[[[3,[1,24,null],[1,3,3,2,0],6,3,6,4,2,true],[[1,["wall","wall","wall","push","push","remove","remove","remove","double"],["double","double","push"],[],2,0],[2,["wall","wall","wall","push","push","remove","remove","double","double"],["remove","double","push"],[],0,0]],"X................................................................................",[["shield",0,"X",4]],"O",2,0,false,false,[0],[],false],false,null,0,0],"moves":[[3,0,"end",true,null,null,"end turn"]],"clocks":[[259200,259200],1798191816.3690305]}]');
INSERT INTO "events" VALUES('HJ8RNBFA',5,0,1.79819181702843260768e+09,'[{"talk":{"count":8,"chat":[{"n":8,"text":"à toi","to":3,"speaker":0,"by":"Ada"}]},"last_ids":[12,1],"heard":[8,0]},{}]');
INSERT INTO "events" VALUES('JVWPY7DA',0,1,1.79819181725000762934e+09,'[{"code":"JVWPY7DA","spec":{"game":"triad","options":{"rules":[],"deck_rule":"standard"},"cards":"[{\"name\":\"Pond Imp\",\"stars\":1,\"top\":4,\"right\":2,\"bottom\":3,\"left\":1,\"type\":\"Tide\"},{\"name\":\"Ash Moth\",\"stars\":1,\"top\":2,\"right\":4,\"bottom\":1,\"left\":3,\"type\":\"Ember\"},{\"name\":\"Reed Fox\",\"stars\":2,\"top\":5,\"right\":3,\"bottom\":2,\"left\":6,\"type\":\"Tide\"},{\"name\":\"Coal Fox\",\"stars\":2,\"top\":3,\"right\":6,\"bottom\":5,\"left\":2,\"type\":\"Ember\"},{\"name\":\"Salt Crab\",\"stars\":3,\"top\":7,\"right\":2,\"bottom\":6,\"left\":4,\"type\":\"Tide\"},{\"name\":\"Kiln Toad\",\"stars\":3,\"top\":2,\"right\":7,\"bottom\":4,\"left\":6,\"type\":\"Ember\"},{\"name\":\"Fog Heron\",\"stars\":3,\"top\":6,\"right\":6,\"bottom\":2,\"left\":5,\"type\":null},{\"name\":\"Tin Beetle\",\"stars\":3,\"top\":4,\"right\":5,\"bottom\":7,\"left\":3,\"type\":null},{\"name\":\"Moss Ox\",\"stars\":3,\"top\":5,\"right\":4,\"bottom\":3,\"left\":8,\"type\":null},{\"name\":\"Old Pike\",\"stars\":4,\"top\":8,\"right\":3,\"bottom\":8,\"left\":5,\"type\":\"Tide\"},{\"name\":\"Sun Fox\",\"stars\":5,\"top\":10,\"right\":6,\"bottom\":4,\"left\":8,\"type\":\"Ember\"},{\"name\":\"Night Owl\",\"stars\":5,\"top\":5,\"right\":9,\"bottom\":10,\"left\":4,\"type\":null}]","first":"me","clock":"3d"},"seats":[{"name":"Ada","person":{"id":12,"name":"Ada","epoch":1,"node":"81727fdd"}},{}],"score":{},"round":{},"talk":{},"bot_seed":"b87167aa7b6e8c6fbfa5f8ec25cdba060fc80c53143b6c659c63532c17ecbabb","last_ids":[1,0],"heard":[0,0],"expires_at":1798796616.6275434}]');
INSERT INTO "events" VALUES('JVWPY7DA',1,0,1.7981918172883980274e+09,'[{"seats":[{"name":"Ada","person":{"id":12,"name":"Ada","epoch":1,"node":"81727fdd"}},{"name":"Bob","person":{"id":13,"name":"Bob","epoch":1,"node":"81727fdd"}}],"round":{"number":1,"seal":{"terms":{"rules":[],"deck_rule":"standard","first":"me","clock":"3d","cheats":true,"hack":false},"terms_hash":"6f5b16c97427a2cc94bcabb790e712c444416651633ef3c27415fb69db0952de","commitment":"95ae926d109374fcbd5ee1108706dd5a182b454930e14754143d5a4a82baf5ce","seed":"f39fc882bac9100bd41779e895934bcbd4e539df189cb675ec7cb7f3e33ffc0e","key":"de992c0329f0be52c0ca762d0e4d6f6cacc408ead8cc35b1a4c3ffa7c63b4c2f"},"lineup":[{"name":"Ada","seat":0},{"name":"Bob","seat":1}],"position":[[[],[["Kiln Toad",3,[2,7,4,6],"Ember"],["Fog Heron",3,[6,6,2,5],""],["Tin Beetle",3,[4,5,7,3],""],["Moss Ox",3,[5,4,3,8],""],["Sun Fox",5,[10,6,4,8],"Ember"],["Moss Ox",3,[5,4,3,8],""],["Fog Heron",3,[6,6,2,5],""],["Night Owl",5,[5,9,10,4],""],["Salt Crab",3,[7,2,6,4],"Tide"],["Kiln Toad",3,[2,7,4,6],"Ember"]],[],"XXXXXOOOOO",[-1,-1,-1,-1,-1,-1,-1,-1,-1],".........",[0,0],1,null,null,"standard",[["Tide","14231253263726448385"],["Ember","1241323652327465a648"],["","366253457335438559a4"]]],false,null,0,0],"chance":[["deck-X",5,4],["deck-X",4,1],["deck-X",3,1],["deck-X",2,1],["deck-X",2,0],["deck-X",5,1],["deck-X",4,1],["deck-X",3,1],["deck-X",2,0],["deck-X",1,0],["deck-O",5,1],["deck-O",4,3],["deck-O",3,0],["deck-O",2,0],["deck-O",2,1],["deck-O",5,1],["deck-O",4,2],["deck-O",3,2],["deck-O",2,1],["deck-O",1,0]],"clocks":[[259200,259200],1798191816.6656096]},"talk":{"count":5,"notes":[{"n":1,"text":"Bob sits down opposite Ada."},{"n":2,"text":"Cheats are on (try 49;3). Either of you can switch them off with /fairplay.","to":3},{"n":3,"text":"Game 1. Score: Ada 0, Bob 0, draws 0. Ada plays X."},{"n":4,"text":"You get a random deck. /deck builds your own.","to":1},{"n":5,"text":"You get a random deck. /deck builds your own.","to":2}]},"stage":"playing","seq":1,"last_ids":[1,1],"heard":[0,0]},{}]');
INSERT INTO "events" VALUES('JVWPY7DA',2,0,1.79819181733033370967e+09,'[{"talk":{"count":6,"notes":[{"n":6,"text":"Ada plays Kiln Toad (2 7 4 6) at 1,1.","cue":{"ms":200,"effect":"pulse","waves":[["1,1"]],"board":{"rows":["X..","...","..."],"style":"cards","last":["1,1"],"marks":[{"at":"1,1","card":{"name":"Kiln Toad","stars":3,"values":["2","7","4","6"],"kind":"Ember","owner":"X","drawing":{"shapes":[{"path":"M36 50l-11-10 1 19 10 2M64 50l11-10-1 19-10 2M44 40q-3-7 3-9l3-6q10 8 6 15","fill":"#c76438","stroke":"#2b2f3a","width":1.5},{"path":"M50 35q16 6 19 26 0 8-19 8t-19-8q3-20 19-26","fill":"#d57c6a","stroke":"#2b2f3a","width":1.5},{"path":"M50 48h.1","stroke":"#ffffff","width":13},{"path":"M50 48h.1","stroke":"#2b2f3a","width":5},{"path":"M46 61h8","stroke":"#2b2f3a","width":1.5}]}}}]},"sound":[{"hz":900,"ms":40,"wave":"noise"},{"hz":180,"ms":60,"to_hz":120}]}}]},"seq":2,"last_ids":[4,1]},{"position":[[[],[["Kiln Toad",3,[2,7,4,6],"Ember"],["Fog Heron",3,[6,6,2,5],""],["Tin Beetle",3,[4,5,7,3],""],["Moss Ox",3,[5,4,3,8],""],["Sun Fox",5,[10,6,4,8],"Ember"],["Moss Ox",3,[5,4,3,8],""],["Fog Heron",3,[6,6,2,5],""],["Night Owl",5,[5,9,10,4],""],["Salt Crab",3,[7,2,6,4],"Tide"],["Kiln Toad",3,[2,7,4,6],"Ember"]],[],"XXXXXOOOOO",[0,-1,-1,-1,-1,-1,-1,-1,-1],"X........",[0,0],1,null,0,"standard",[["Tide","14231253263726448385"],["Ember","1241323652327465a648"],["","366253457335438559a4"]]],false,null,0,0],"moves":[[1,0,"1@1,1",true,null,null,"Kiln Toad at 1,1"]],"cues_until":1798191816.9076788,"clocks":[[259200,259200],1798191816.7076788]}]');
INSERT INTO "events" VALUES('JVWPY7DA',3,0,1.79819181738473248474e+09,'[{"talk":{"count":8,"notes":[{"n":7,"text":"Bob plays Moss Ox (5 4 3 8) at 1,2.","cue":{"ms":200,"effect":"pulse","waves":[["1,2"]],"board":{"rows":["XO.","...","..."],"style":"cards","last":["1,2"],"marks":[{"at":"1,1","card":{"name":"Kiln Toad","stars":3,"values":["2","7","4","6"],"kind":"Ember","owner":"X","drawing":{"shapes":[{"path":"M36 50l-11-10 1 19 10 2M64 50l11-10-1 19-10 2M44 40q-3-7 3-9l3-6q10 8 6 15","fill":"#c76438","stroke":"#2b2f3a","width":1.5},{"path":"M50 35q16 6 19 26 0 8-19 8t-19-8q3-20 19-26","fill":"#d57c6a","stroke":"#2b2f3a","width":1.5},{"path":"M50 48h.1","stroke":"#ffffff","width":13},{"path":"M50 48h.1","stroke":"#2b2f3a","width":5},{"path":"M46 61h8","stroke":"#2b2f3a","width":1.5}]}}},{"at":"1,2","card":{"name":"Moss Ox","stars":3,"values":["5","4","3","8"],"owner":"O","drawing":{"shapes":[{"path":"M36 44l-9 1 6 6-7 6 9 3M64 44l9 1-6 6 7 6-9 3","fill":"#c7b038","stroke":"#2b2f3a","width":1.5},{"path":"M34 69V54c0-23 32-23 32 0v15l-6-4-5 4-5-4-5 4-5-4z","fill":"#ddda86","stroke":"#2b2f3a","width":1.5},{"path":"M42 50h.1M58 50h.1","stroke":"#ffffff","width":8},{"path":"M42 50h.1M58 50h.1","stroke":"#2b2f3a","width":3.5},{"path":"M46 61h8","stroke":"#2b2f3a","width":1.5}]}}}]},"sound":[{"hz":900,"ms":40,"wave":"noise"},{"hz":180,"ms":60,"to_hz":120}]}},{"n":8,"text":"Bob takes 1,1.","cue":{"ms":400,"effect":"flip","waves":[["1,1"]],"board":{"rows":["OO.","...","..."],"style":"cards","last":["1,2"],"marks":[{"at":"1,1","card":{"name":"Kiln Toad","stars":3,"values":["2","7","4","6"],"kind":"Ember","owner":"O","drawing":{"shapes":[{"path":"M36 50l-11-10 1 19 10 2M64 50l11-10-1 19-10 2M44 40q-3-7 3-9l3-6q10 8 6 15","fill":"#c76438","stroke":"#2b2f3a","width":1.5},{"path":"M50 35q16 6 19 26 0 8-19 8t-19-8q3-20 19-26","fill":"#d57c6a","stroke":"#2b2f3a","width":1.5},{"path":"M50 48h.1","stroke":"#ffffff","width":13},{"path":"M50 48h.1","stroke":"#2b2f3a","width":5},{"path":"M46 61h8","stroke":"#2b2f3a","width":1.5}]}}},{"at":"1,2","card":{"name":"Moss Ox","stars":3,"values":["5","4","3","8"],"owner":"O","drawing":{"shapes":[{"path":"M36 44l-9 1 6 6-7 6 9 3M64 44l9 1-6 6 7 6-9 3","fill":"#c7b038","stroke":"#2b2f3a","width":1.5},{"path":"M34 69V54c0-23 32-23 32 0v15l-6-4-5 4-5-4-5 4-5-4z","fill":"#ddda86","stroke":"#2b2f3a","width":1.5},{"path":"M42 50h.1M58 50h.1","stroke":"#ffffff","width":8},{"path":"M42 50h.1M58 50h.1","stroke":"#2b2f3a","width":3.5},{"path":"M46 61h8","stroke":"#2b2f3a","width":1.5}]}}}]},"sound":[{"hz":440,"ms":70},{"hz":587,"ms":70}]}}]},"seq":3,"last_ids":[4,3]},{"position":[[[],[["Kiln Toad",3,[2,7,4,6],"Ember"],["Fog Heron",3,[6,6,2,5],""],["Tin Beetle",3,[4,5,7,3],""],["Moss Ox",3,[5,4,3,8],""],["Sun Fox",5,[10,6,4,8],"Ember"],["Moss Ox",3,[5,4,3,8],""],["Fog Heron",3,[6,6,2,5],""],["Night Owl",5,[5,9,10,4],""],["Salt Crab",3,[7,2,6,4],"Tide"],["Kiln Toad",3,[2,7,4,6],"Ember"]],[],"XXXXXOOOOO",[0,5,-1,-1,-1,-1,-1,-1,-1],"OO.......",[0,0],1,null,1,"standard",[["Tide","14231253263726448385"],["Ember","1241323652327465a648"],["","366253457335438559a4"]]],false,null,0,0],"moves":[[2,1,"1@1,2",true,null,null,"Moss Ox at 1,2"]],"cues_until":1798191817.5076787,"clocks":[[259200,259200],1798191816.7620168]}]');
INSERT INTO "events" VALUES('JVWPY7DA',4,0,1.79819181742694020266e+09,'[{"talk":{"count":10,"notes":[{"n":9,"text":"Ada plays Fog Heron (6 6 2 5) at 1,3.","cue":{"ms":200,"effect":"pulse","waves":[["1,3"]],"board":{"rows":["OOX","...","..."],"style":"cards","last":["1,3"],"marks":[{"at":"1,1","card":{"name":"Kiln Toad","stars":3,"values":["2","7","4","6"],"kind":"Ember","owner":"O","drawing":{"shapes":[{"path":"M36 50l-11-10 1 19 10 2M64 50l11-10-1 19-10 2M44 40q-3-7 3-9l3-6q10 8 6 15","fill":"#c76438","stroke":"#2b2f3a","width":1.5},{"path":"M50 35q16 6 19 26 0 8-19 8t-19-8q3-20 19-26","fill":"#d57c6a","stroke":"#2b2f3a","width":1.5},{"path":"M50 48h.1","stroke":"#ffffff","width":13},{"path":"M50 48h.1","stroke":"#2b2f3a","width":5},{"path":"M46 61h8","stroke":"#2b2f3a","width":1.5}]}}},{"at":"1,2","card":{"name":"Moss Ox","stars":3,"values":["5","4","3","8"],"owner":"O","drawing":{"shapes":[{"path":"M36 44l-9 1 6 6-7 6 9 3M64 44l9 1-6 6 7 6-9 3","fill":"#c7b038","stroke":"#2b2f3a","width":1.5},{"path":"M34 69V54c0-23 32-23 32 0v15l-6-4-5 4-5-4-5 4-5-4z","fill":"#ddda86","stroke":"#2b2f3a","width":1.5},{"path":"M42 50h.1M58 50h.1","stroke":"#ffffff","width":8},{"path":"M42 50h.1M58 50h.1","stroke":"#2b2f3a","width":3.5},{"path":"M46 61h8","stroke":"#2b2f3a","width":1.5}]}}},{"at":"1,3","card":{"name":"Fog Heron","stars":3,"values":["6","6","2","5"],"owner":"X","drawing":{"shapes":[{"path":"M36 44l-9 1 6 6-7 6 9 3M64 44l9 1-6 6 7 6-9 3","fill":"#94c738","stroke":"#2b2f3a","width":1.5},{"path":"M50 35q16 6 19 26 0 8-19 8t-19-8q3-20 19-26","fill":"#dbd881","stroke":"#2b2f3a","width":1.5},{"path":"M45 48h.1M55 48h.1","stroke":"#ffffff","width":8},{"path":"M45 48h.1M55 48h.1","stroke":"#2b2f3a","width":3.5},{"path":"M45 59q5 5 10 0","stroke":"#2b2f3a","width":1.5}]}}}]},"sound":[{"hz":900,"ms":40,"wave":"noise"},{"hz":180,"ms":60,"to_hz":120}]}},{"n":10,"text":"Ada takes 1,2.","cue":{"ms":400,"effect":"flip","waves":[["1,2"]],"board":{"rows":["OXX","...","..."],"style":"cards","last":["1,3"],"marks":[{"at":"1,1","card":{"name":"Kiln Toad","stars":3,"values":["2","7","4","6"],"kind":"Ember","owner":"O","drawing":{"shapes":[{"path":"M36 50l-11-10 1 19 10 2M64 50l11-10-1 19-10 2M44 40q-3-7 3-9l3-6q10 8 6 15","fill":"#c76438","stroke":"#2b2f3a","width":1.5},{"path":"M50 35q16 6 19 26 0 8-19 8t-19-8q3-20 19-26","fill":"#d57c6a","stroke":"#2b2f3a","width":1.5},{"path":"M50 48h.1","stroke":"#ffffff","width":13},{"path":"M50 48h.1","stroke":"#2b2f3a","width":5},{"path":"M46 61h8","stroke":"#2b2f3a","width":1.5}]}}},{"at":"1,2","card":{"name":"Moss Ox","stars":3,"values":["5","4","3","8"],"owner":"X","drawing":{"shapes":[{"path":"M36 44l-9 1 6 6-7 6 9 3M64 44l9 1-6 6 7 6-9 3","fill":"#c7b038","stroke":"#2b2f3a","width":1.5},{"path":"M34 69V54c0-23 32-23 32 0v15l-6-4-5 4-5-4-5 4-5-4z","fill":"#ddda86","stroke":"#2b2f3a","width":1.5},{"path":"M42 50h.1M58 50h.1","stroke":"#ffffff","width":8},{"path":"M42 50h.1M58 50h.1","stroke":"#2b2f3a","width":3.5},{"path":"M46 61h8","stroke":"#2b2f3a","width":1.5}]}}},{"at":"1,3","card":{"name":"Fog Heron","stars":3,"values":["6","6","2","5"],"owner":"X","drawing":{"shapes":[{"path":"M36 44l-9 1 6 6-7 6 9 3M64 44l9 1-6 6 7 6-9 3","fill":"#94c738","stroke":"#2b2f3a","width":1.5},{"path":"M50 35q16 6 19 26 0 8-19 8t-19-8q3-20 19-26","fill":"#dbd881","stroke":"#2b2f3a","width":1.5},{"path":"M45 48h.1M55 48h.1","stroke":"#ffffff","width":8},{"path":"M45 48h.1M55 48h.1","stroke":"#2b2f3a","width":3.5},{"path":"M45 59q5 5 10 0","stroke":"#2b2f3a","width":1.5}]}}}]},"sound":[{"hz":440,"ms":70},{"hz":587,"ms":70}]}}]},"seq":4,"last_ids":[9,3]},{"position":[[[],[["Kiln Toad",3,[2,7,4,6],"Ember"],["Fog Heron",3,[6,6,2,5],""],["Tin Beetle",3,[4,5,7,3],""],["Moss Ox",3,[5,4,3,8],""],["Sun Fox",5,[10,6,4,8],"Ember"],["Moss Ox",3,[5,4,3,8],""],["Fog Heron",3,[6,6,2,5],""],["Night Owl",5,[5,9,10,4],""],["Salt Crab",3,[7,2,6,4],"Tide"],["Kiln Toad",3,[2,7,4,6],"Ember"]],[],"XXXXXOOOOO",[0,5,1,-1,-1,-1,-1,-1,-1],"OXX......",[0,0],1,null,2,"standard",[["Tide","14231253263726448385"],["Ember","1241323652327465a648"],["","366253457335438559a4"]]],false,null,0,0],"moves":[[3,0,"2@1,3",true,null,null,"Fog Heron at 1,3"]],"cues_until":1798191818.1076787,"clocks":[[259200,259200],1798191816.804263]}]');
INSERT INTO "events" VALUES('JVWPY7DA',5,0,1.79819181748051118855e+09,'[{"talk":{"count":11,"chat":[{"n":11,"text":"à toi","to":3,"speaker":0,"by":"Ada"}]},"last_ids":[11,3],"heard":[11,0]},{}]');
INSERT INTO "events" VALUES('KMXJBRRM',0,1,1.79819181766028666491e+09,'[{"code":"KMXJBRRM","spec":{"game":"classic","options":{},"first":"me"},"seats":[{"name":"Ada","person":{"id":14,"name":"Ada","epoch":1,"node":"81727fdd"}},{"name":"Yacine","bot":"amateur"}],"score":{},"round":{"number":1,"seal":{"terms":{"first":"me","clock":"none","cheats":true,"hack":false},"terms_hash":"7b9709fca451e0aef9ecbe0f75d2c4a409975f0ae711dc76605f63b8d2d359e7","commitment":"1c119cbcf20e3bd84c3fb4bd5f5dec076c485e81760bde870fffe025b6afa8a9","seed":"09e4437223214d5bbb9d3c1c538627bb55a170b05a765a4f6ee5ef24be9f30de","key":"9f1c1160d25d10cc69e406ef3c2d022f08b35921e8b904e7655ffce2a7b32997"},"lineup":[{"name":"Ada","seat":0},{"name":"Yacine","bot":"amateur","seat":1}],"position":[[".........","X",1,null],false,null,0,0]},"talk":{"count":2,"notes":[{"n":1,"text":"Game 1. Score: Ada 0, Yacine 0, draws 0. Ada plays X."}],"chat":[{"n":2,"text":"Ada, my friend. No theory today, only instinct.","to":3,"speaker":1,"by":"Yacine"}]},"bot_seed":"83b8ea7c925374ee6581580088b882cfded4c02dc6d9b6d44d5f526417c55647","stage":"playing","seq":1,"last_ids":[1,0],"heard":[0,0],"expires_at":1798796617.034358}]');
INSERT INTO "events" VALUES('KMXJBRRM',1,0,1.79819181768977260586e+09,'[{"seq":2,"last_ids":[2,0],"heard":[2,0]},{"position":[["....X....","O",2,4],false,null,0,0],"moves":[[1,0,"2,2",false,null,null,null]],"bot_due":1798191817.0640118}]');
INSERT INTO "events" VALUES('KMXJBRRM',2,0,1.79819181771146750442e+09,'[{"talk":{"count":3,"chat":[{"n":3,"text":"Feel the vibe, Ada.","to":3,"speaker":1,"by":"Yacine"}]},"seq":3},{"position":[["O...X....","X",3,0],false,null,0,0],"moves":[[2,1,"1,1",false,null,null,null]],"bot_due":null}]');
INSERT INTO "events" VALUES('KMXJBRRM',3,0,1.79819181773725128171e+09,'[{"round":{"number":1,"seal":{"terms":{"first":"me","clock":"none","cheats":true,"hack":false},"terms_hash":"7b9709fca451e0aef9ecbe0f75d2c4a409975f0ae711dc76605f63b8d2d359e7","commitment":"1c119cbcf20e3bd84c3fb4bd5f5dec076c485e81760bde870fffe025b6afa8a9","seed":"09e4437223214d5bbb9d3c1c538627bb55a170b05a765a4f6ee5ef24be9f30de","key":"9f1c1160d25d10cc69e406ef3c2d022f08b35921e8b904e7655ffce2a7b32997"},"lineup":[{"name":"Ada","seat":0},{"name":"Yacine","bot":"amateur","seat":1}],"position":[[".........","X",1,null],false,null,0,0],"undone":1,"assisted":true,"used":{}},"talk":{"count":5,"notes":[{"n":4,"text":"Ada takes a move back."},{"n":5,"text":"This game is now assisted, and counts in no progress."}]},"seq":4,"last_ids":[3,0],"heard":[3,0]},{}]');
INSERT INTO "events" VALUES('KMXJBRRM',4,0,1.7981918180421171188e+09,'[{"talk":{"count":6,"notes":[{"n":6,"text":"Hint: 3,3.","to":1}]},"last_ids":[4,0]},{"hint":[4,0,"3,3"]}]');
INSERT INTO "events" VALUES('934XEG7R',0,1,1.79819181811984801291e+09,'[{"code":"934XEG7R","spec":{"game":"classic","options":{},"one_screen":"Bob"},"seats":[{"name":"Ada","person":{"id":15,"name":"Ada","epoch":1,"node":"81727fdd"}},{"name":"Bob","person":{"id":15,"name":"Ada","epoch":1,"node":"81727fdd"}}],"score":{},"round":{"number":1,"seal":{"terms":{"first":"toss","clock":"none","cheats":true,"hack":false},"terms_hash":"f01ea6acd7fa0629b8df338ea83b6f5c6d32b62265a214d61bbf7ae44ab522aa","commitment":"64e1fb2062c7c98b2fd6b191cc7a171932844874d81c50dccb6360035f9326da","seed":"ad359b0d9356dbfd311307bdbc09a8d4a3a6f7aefab320ad93eff221c1e6196b","key":"1ecf8a5a973a0fea33ac60ec1bef680a878dfa14a968fd0ec5eaec869109cbca"},"lineup":[{"name":"Bob","seat":1},{"name":"Ada","seat":0}],"x_seat":1,"position":[[".........","X",1,null],false,null,0,0],"chance":[["toss",100,25]]},"talk":{"count":1,"notes":[{"n":1,"text":"Game 1. Score: Ada 0, Bob 0, draws 0. Bob wins the toss and plays X."}]},"bot_seed":"88e1d2a1f922b4eaca8e982ee3aa4d8aec37397111cf1624c9586425c480d13b","stage":"playing","seq":1,"last_ids":[1,0],"heard":[0,0],"expires_at":1798796617.4898543,"holder":1}]');
INSERT INTO "events" VALUES('934XEG7R',1,0,1.79819181818900179865e+09,'[{"seq":2,"last_ids":[2,2],"holder":0},{"position":[["....X....","O",2,4],false,null,0,0],"moves":[[1,1,"2,2",false,null,null,null]]}]');
INSERT INTO "events" VALUES('BNMHHK9A',0,1,1.79819181834478211408e+09,'[{"code":"BNMHHK9A","spec":{"game":"classic","options":{},"cheats":false,"hack":false,"aids":false,"kind":"exercise","start":{"state":["O...XO..X","X",5,5],"side":"X","version":1},"exercise":{"name":"18988bfb493a","source":"shipped","turns":2,"line":[["3,1"],["1,3"],["3,2"]],"grade":1}},"seats":[{"name":"Ada","person":{"id":16,"name":"Ada","epoch":1,"node":"81727fdd"}},{"name":"Coach","bot":"legend"}],"score":{},"round":{"number":1,"seal":{"terms":{"first":"me","clock":"none","cheats":false,"hack":false,"start":"18988bfb493a55faca51296108c65aa2eaf1dc20e4e1fe621f2e328c433d9a4f"},"terms_hash":"7564e8ddbf654b6e47551dda23208a5e29800aaae37314a68f629c1634a492b1","commitment":"940ee653c429656440adf67e27332c4198455ff8acb6b9c3d9838a5cdc2886ef","seed":"d56ad32d8ab2c29fc48700440c531b0001ffdcce7c5085865614597534b08c7c","key":"7f242339dd7252ba781851bb241ea0e71c755a6c97284b788c8fcc5085e283d3"},"lineup":[{"name":"Ada","seat":0},{"name":"Coach","bot":"legend","seat":1}],"position":[["O...XO..X","X",5,5],false,null,0,0]},"talk":{},"bot_seed":"bba0482702cd9200cf92cb2bc6792579bad4365696e8e4fc6d1192361e0cd7d9","stage":"playing","seq":1,"last_ids":[1,0],"heard":[0,0],"expires_at":1798796617.1646643}]');
INSERT INTO "events" VALUES('TNN6ERC3',0,1,1.79819181853796076771e+09,'[{"code":"TNN6ERC3","spec":{"game":"classic","options":{},"cheats":false,"hack":false,"aids":false,"kind":"exercise","start":{"state":["XX.OO....","X",5,null],"side":"X","version":1},"exercise":{"name":"line","source":"lesson","turns":1,"line":[["1,3"]],"grade":0}},"seats":[{"name":"Ada","person":{"id":17,"name":"Ada","epoch":1,"node":"81727fdd"}},{"name":"Coach","bot":"beginner"}],"score":{},"round":{"number":1,"seal":{"terms":{"first":"me","clock":"none","cheats":false,"hack":false,"start":"0756a85d97193b17ea2afb28663262be7294a10b4f0d691a252ae63acd86d8e7"},"terms_hash":"b4cb63a42ad8d7ea901c93a91f8a11042fbb72ed98652589d62a5212031d3b10","commitment":"3017c55c16274978b25b5c7868ead677fd26d147a8c6f92843371dcb8278e3fc","seed":"dff67f3fffab81995b96dd97c65609797b9500f9baf36e4470cee680f1bb1b84","key":"fd40f9e50623c9e7bbc232296d613ac0cffc6ff9a3f74d3f0fb80432f9dbbec3"},"lineup":[{"name":"Ada","seat":0},{"name":"Coach","bot":"beginner","seat":1}],"position":[["XX.OO....","X",5,null],false,null,0,0]},"talk":{},"bot_seed":"a420268bd09b1a430a826f9f4af74b5a82397d2681da33f09a536bdb50720485","stage":"playing","seq":1,"last_ids":[1,0],"heard":[0,0],"expires_at":1798796617.3580918}]');
INSERT INTO "events" VALUES('6N4YWA7C',0,1,1.79819181917746758457e+09,'[{"code":"6N4YWA7C","spec":{"game":"classic","options":{},"first":"me","clock":"none","cheats":false,"hack":false,"listed":true,"aids":false,"binding":true,"forfeit_seconds":180,"kind":"tournament","ref":"78B7JNTG"},"seats":[{"name":"Di","person":{"id":18,"name":"Di","epoch":1},"away":true,"stepped_away":true,"called":true},{"name":"Ed","person":{"id":19,"name":"Ed","epoch":1},"away":true,"stepped_away":true,"called":true}],"score":{},"round":{},"talk":{},"bot_seed":"4c0c44ae85d129136e0e87b5935f26f496f3406b10cf7b55b6d6793e8a0ffa75","last_ids":[0,0],"heard":[0,0],"expires_at":1798796618.0153332,"forfeit_at":1798191998.0153332}]');
INSERT INTO "events" VALUES('6N4YWA7C',1,0,1.79819181921649718283e+09,'[{"seats":[{"name":"Di","person":{"id":18,"name":"Di","epoch":1},"away":true,"stepped_away":true,"called":true},{"name":"Ed","person":{"id":19,"name":"Ed","epoch":1,"node":"81727fdd"}}]},{}]');
INSERT INTO "events" VALUES('6N4YWA7C',2,0,1.79819181927334523197e+09,'[{"seats":[{"name":"Di","person":{"id":18,"name":"Di","epoch":1,"node":"81727fdd"}},{"name":"Ed","person":{"id":19,"name":"Ed","epoch":1,"node":"81727fdd"}}],"round":{"number":1,"seal":{"terms":{"first":"me","clock":"none","cheats":false,"hack":false},"terms_hash":"fc7c2238e72e6feb06325c6e1b07a96c1b48b3688edee0ee6a670e0cb7faa583","commitment":"cdf8ed84046f7cafbf3e6940dc60d7bbb20a0a060b31052a23324e84b50c5112","seed":"2687245207f97ce9acfe3ead390a50579b65faadf0cc04e332fba463af427533","key":"5017cd1cbb6f6fb9018f68f21bf7645f88bbfac2f082ad41a7d0c4ae7fab2ee7"},"lineup":[{"name":"Di","seat":0},{"name":"Ed","seat":1}],"position":[[".........","X",1,null],false,null,0,0]},"talk":{"count":1,"notes":[{"n":1,"text":"Game 1. Score: Di 0, Ed 0, draws 0. Di plays X."}]},"stage":"playing","seq":1,"forfeit_at":1798191998.1105795},{}]');
CREATE TABLE exercises (
	player BIGINT NOT NULL, 
	game TEXT NOT NULL, 
	name TEXT NOT NULL, 
	grade INTEGER NOT NULL, 
	seen BOOLEAN NOT NULL, 
	at DOUBLE NOT NULL, 
	solved BOOLEAN NOT NULL, 
	first_try BOOLEAN, 
	puzzle TEXT, 
	PRIMARY KEY (player, game, name)
);
INSERT INTO "exercises" VALUES(16,'classic','18988bfb493a',1,1,1.79819181838124942784e+09,0,NULL,NULL);
INSERT INTO "exercises" VALUES(17,'classic','line',0,1,1.79819181858521533017e+09,0,NULL,NULL);
CREATE TABLE games (
	code TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	game TEXT NOT NULL, 
	ended_at DOUBLE NOT NULL, 
	name0 TEXT NOT NULL, 
	name1 TEXT NOT NULL, 
	winner INTEGER, 
	reason TEXT NOT NULL, 
	record TEXT, 
	card_list TEXT, 
	exercise BOOLEAN, 
	PRIMARY KEY (code, number), 
	FOREIGN KEY(code) REFERENCES tables (code) ON DELETE CASCADE
);
INSERT INTO "games" VALUES('6MACKN6J',1,7,'classic',1.79819181463016581536e+09,'Rated Ada','Rated Bob',0,'three in a row','{"format":1,"game":"classic","rules_version":1,"options":{"first":"toss","clock":"none","cheats":false,"hack":false},"players":{"X":{"name":"Rated Ada","seat":0},"O":{"name":"Rated Bob","seat":1}},"actions":["1,1","2,1","1,2","2,2","1,3"],"result":{"winner":"X","reason":"three in a row"},"chance":[["toss",100,72]],"proof":{"version":1,"commitment":"e12d0daa3226a31e7da6dcf0c6a732b0270dde96b1d4f04f44ea14a553d5bf54","seed":"6e7677adbbb52778438df1a26d6d03c577ea110f65414b9cd8651e6f99d2d75d","entropy":["",""],"key":"9bfd4a952fb198b85c2ea46f18b50b93fbefccb3bea01989540a50d113df1ba9"}}',NULL,0);
INSERT INTO "games" VALUES('CC9X38EQ',1,6,'classic',1.79819181511301255226e+09,'Cy','Clément',1,'three in a row','{"format":1,"game":"classic","rules_version":1,"options":{"first":"toss","clock":"none","cheats":true,"hack":false},"players":{"X":{"name":"Cy","seat":0},"O":{"name":"Clément","bot":"beginner","seat":1}},"actions":["1,3","2,3","3,1","2,1","1,1","2,2"],"result":{"winner":"O","reason":"three in a row"},"chance":[["toss",100,67]],"proof":{"version":1,"commitment":"494f9a52a4a6d47f1b3304bfa61bae15fd11b9cd6cc6519f464c5923ff17a7ad","seed":"955d91b548be7acdf66795a9272e16c40dbc3ea518933438f718a0c83d313612","entropy":["",""],"key":"a3fa992fba8a9fe4194b8bc9ddeee01c54ce0daf35136cacef451a241507baf4"}}',NULL,0);
INSERT INTO "games" VALUES('VY8D8DTE',1,8,'classic',1.79819181545737314222e+09,'Cy','Sparky',1,'three in a row','{"format":1,"game":"classic","rules_version":1,"options":{"first":"toss","clock":"none","cheats":true,"hack":false},"players":{"X":{"name":"Cy","seat":0},"O":{"name":"Sparky","bot":"amateur","seat":1,"strength":2.0}},"actions":["1,3","3,1","2,3","3,2","1,1","2,1","2,2","3,3"],"result":{"winner":"O","reason":"three in a row"},"chance":[["toss",100,95]],"proof":{"version":1,"commitment":"f2a6e1b3eaee3a7c936e23e2ffb13928d6e5a39e2f2fe0eb361e598f66870ee9","seed":"a56a3784ea42248446c5be1628bc398e3bb01862423c9fe61c33e87b451b9aa4","entropy":["",""],"key":"8cb24c973e8ce1c114554b593c39957ba185df511e223aaa2bd8ccad269a0913"}}',NULL,0);
CREATE TABLE nodes (
	id TEXT NOT NULL, 
	beat_at DOUBLE NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "nodes" VALUES('81727fdd',1.79819181711848807337e+09);
CREATE TABLE opponents (
	player BIGINT NOT NULL, 
	opponent BIGINT NOT NULL, 
	wins INTEGER NOT NULL, 
	draws INTEGER NOT NULL, 
	losses INTEGER NOT NULL, 
	played_at DOUBLE NOT NULL, 
	game TEXT NOT NULL, 
	terms TEXT NOT NULL, 
	PRIMARY KEY (player, opponent)
);
INSERT INTO "opponents" VALUES(1,2,1,0,0,1.79819181463008403781e+09,'classic','{"game":"classic","options":{},"rated":true}');
INSERT INTO "opponents" VALUES(2,1,0,0,1,1.79819181463008403781e+09,'classic','{"game":"classic","options":{},"rated":true}');
CREATE TABLE players (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	token_hash TEXT NOT NULL, 
	name TEXT NOT NULL, 
	epoch BIGINT NOT NULL, 
	last_id BIGINT NOT NULL, 
	table_code TEXT, 
	place TEXT NOT NULL, 
	decks TEXT NOT NULL, 
	preferences TEXT, 
	address TEXT NOT NULL, 
	banned BOOLEAN NOT NULL, 
	dismissal TEXT NOT NULL, 
	seen_at DOUBLE NOT NULL, 
	touched_at DOUBLE, 
	name_key TEXT, 
	node TEXT, 
	hidden BOOLEAN DEFAULT 0 NOT NULL, 
	challengers TEXT, 
	alerted_at DOUBLE, 
	UNIQUE (token_hash)
);
INSERT INTO "players" VALUES(1,'d7fab8eac69ae90295a3005fbb4ac6f0656673cc10ce15b14de79b4aa4e00117','Rated Ada',1,5,NULL,'{}','{}',NULL,'127.0.0.1',0,'',1.79819181430724310882e+09,1.79819181473436737065e+09,'ratedada','81727fdd',0,NULL,1.79819181473436737065e+09);
INSERT INTO "players" VALUES(2,'d3719c50704006d6523703e4e4161bace2dfa4a10d1a9a052a27c2a63f02a669','Rated Bob',1,5,NULL,'{}','{}',NULL,'127.0.0.1',0,'',1.79819181435659766199e+09,1.79819181468980932234e+09,'ratedbob','81727fdd',1,NULL,1.79819181447840738298e+09);
INSERT INTO "players" VALUES(3,'7438f9040be174bf109c522f5d9e52b2e08a16742f4949fca0f4c3d5903b21bb','Cy',1,12,NULL,'{"step":1}','{}','{"options":{"gomoku":{"size":"13"}}}','127.0.0.1',0,'',1.79819181476609849931e+09,1.79819181550584530826e+09,'cy','81727fdd',0,NULL,NULL);
INSERT INTO "players" VALUES(4,'0664db60c76faba88411b8dba0722b55e286259749db2146428204289cb26079','Ada',1,0,'9ARB6WED','','{}',NULL,'127.0.0.1',0,'',1.79819181572855663303e+09,NULL,'ada','81727fdd',0,NULL,NULL);
INSERT INTO "players" VALUES(5,'7fa234abe44f6e0ca61af31e2b8068fbe76ee6857cbf358405768e12f3fb21cc','Bob',1,0,'9ARB6WED','','{}',NULL,'127.0.0.1',0,'',1.7981918157723097801e+09,NULL,'bob','81727fdd',0,NULL,NULL);
INSERT INTO "players" VALUES(6,'8cf3126e2003b93317719fbd1c40495c5ee0a56ea2389a99d1f75231f4868599','Ada',1,0,'4P9NBKX8','','{}',NULL,'127.0.0.1',0,'',1.79819181602152323726e+09,NULL,'ada','81727fdd',0,NULL,NULL);
INSERT INTO "players" VALUES(7,'b3cda18a47d99f476e8576df1f1679ddcd663aeccc40f112751230218cdf7ac7','Bob',1,0,'4P9NBKX8','','{}',NULL,'127.0.0.1',0,'',1.7981918160525074005e+09,NULL,'bob','81727fdd',0,NULL,NULL);
INSERT INTO "players" VALUES(8,'9e6fbcb0e261d0c233df29bfa41e3496da032208a6ec7ad74d3ff3307eb15477','Ada',1,0,'EB9EKDCD','','{}',NULL,'127.0.0.1',0,'',1.79819181639250850676e+09,NULL,'ada','81727fdd',0,NULL,NULL);
INSERT INTO "players" VALUES(9,'11d0b91dacc1d0806a65688d9f537a027d2b3b9468a6d852c905835cefb8c170','Bob',1,0,'EB9EKDCD','','{}',NULL,'127.0.0.1',0,'',1.79819181643238973616e+09,NULL,'bob','81727fdd',0,NULL,NULL);
INSERT INTO "players" VALUES(10,'8f385726809317e7fc460f8fd59b1e35af1a5c21890685c7c177e0ad6824f9bc','Ada',1,0,'HJ8RNBFA','','{}',NULL,'127.0.0.1',0,'',1.79819181675037050244e+09,NULL,'ada','81727fdd',0,NULL,NULL);
INSERT INTO "players" VALUES(11,'d190969335ed6bd6a1084198723276b9faa3914d329440d0f3942a4f0f271db3','Bob',1,0,'HJ8RNBFA','','{}',NULL,'127.0.0.1',0,'',1.79819181679627633097e+09,NULL,'bob','81727fdd',0,NULL,NULL);
INSERT INTO "players" VALUES(12,'05fdb9bdb4b40c4f6f9227cad88b93493003b87ace0491acd9d1ec3f4e657376','Ada',1,0,'JVWPY7DA','','{}',NULL,'127.0.0.1',0,'',1.79819181716064763068e+09,NULL,'ada','81727fdd',0,NULL,NULL);
INSERT INTO "players" VALUES(13,'e7f0c78489381f0ecc866471b052022b4194d2b783a66ac9740be5516f0eca15','Bob',1,0,'JVWPY7DA','','{}',NULL,'127.0.0.1',0,'',1.79819181721335935595e+09,NULL,'bob','81727fdd',0,NULL,NULL);
INSERT INTO "players" VALUES(14,'9021ebfdc719ef341aabf079ea69e386b0ed1d249a2b0fe25bedd49d11ed952e','Ada',1,0,'KMXJBRRM','','{}',NULL,'127.0.0.1',0,'',1.79819181760990262032e+09,NULL,'ada','81727fdd',0,NULL,NULL);
INSERT INTO "players" VALUES(15,'60c9a744b0cf9e96a66805430ef7cdcf0e60509b5555f1d5fc7bcd1cb4771703','Ada',1,1,'934XEG7R','','{}','{"partner":"Bob"}','127.0.0.1',0,'',1.7981918180935664177e+09,NULL,'ada','81727fdd',0,NULL,NULL);
INSERT INTO "players" VALUES(16,'1f3d33c56f7d4744ac35260060056d64c16a2d1442989a57a509d3cf0e2d8bac','Ada',1,1,'BNMHHK9A','','{}','{"exercise_table":"BNMHHK9A"}','127.0.0.1',0,'',1.79819181824038839341e+09,NULL,'ada','81727fdd',0,NULL,NULL);
INSERT INTO "players" VALUES(17,'82ac220941c283d5ead8a149a63afe9d707880808d6edf43db7f3652e2d0197c','Ada',1,1,'TNN6ERC3','','{}','{"exercise_table":"TNN6ERC3"}','127.0.0.1',0,'',1.7981918184883656502e+09,NULL,'ada','81727fdd',0,NULL,NULL);
INSERT INTO "players" VALUES(18,'213a5e4ce2e583df2f2762e08ddb5cb70d5c62daadb236bbbfa42f82499b5d87','Di',1,3,'6N4YWA7C','{}','{}',NULL,'127.0.0.1',0,'',1.79819181866950201986e+09,1.79819181918075728411e+09,'dl','81727fdd',0,NULL,NULL);
INSERT INTO "players" VALUES(19,'74ff92a3114c620d9ceab1c499cdbb93c43e6565240426a3afab9c524f374060','Ed',1,1,'6N4YWA7C','{}','{}',NULL,'127.0.0.1',0,'',1.79819181871657729149e+09,1.7981918191816339493e+09,'ed','81727fdd',0,NULL,NULL);
INSERT INTO "players" VALUES(20,'d5aa71dbdfef34199367ebcb721dac12531d6acde0bd0393becc4b22a279b638','Flo',1,1,NULL,'{"page":"/t/78B7JNTG"}','{}',NULL,'127.0.0.1',0,'',1.79819181877235031129e+09,NULL,'flo','81727fdd',0,NULL,NULL);
CREATE TABLE rated_pairs (
	low BIGINT NOT NULL, 
	high BIGINT NOT NULL, 
	game TEXT NOT NULL, 
	counted INTEGER NOT NULL, 
	since DOUBLE NOT NULL, 
	PRIMARY KEY (low, high, game)
);
INSERT INTO "rated_pairs" VALUES(1,2,'classic',1,1.79819181463754701618e+09);
CREATE TABLE ratings (
	player BIGINT NOT NULL, 
	game TEXT NOT NULL, 
	mu DOUBLE NOT NULL, 
	sigma DOUBLE NOT NULL, 
	points INTEGER NOT NULL, 
	games INTEGER NOT NULL, 
	opponents INTEGER DEFAULT '0' NOT NULL, 
	PRIMARY KEY (player, game)
);
INSERT INTO "ratings" VALUES(1,'classic',2.76353894931404973087e+01,8.06590141354368,1105,1,1);
INSERT INTO "ratings" VALUES(2,'classic',2.23646105068595026912e+01,8.06590141354368,895,1,1);
CREATE TABLE reports (
	code TEXT NOT NULL, 
	reporter BIGINT NOT NULL, 
	said INTEGER NOT NULL, 
	reported BIGINT NOT NULL, 
	at DOUBLE NOT NULL, 
	reason TEXT NOT NULL, 
	chat TEXT NOT NULL, 
	PRIMARY KEY (code, reporter, said)
);
CREATE TABLE searched_games (
	player BIGINT NOT NULL, 
	game TEXT NOT NULL, 
	until DOUBLE NOT NULL, 
	PRIMARY KEY (player, game)
);
CREATE TABLE seats (
	code TEXT NOT NULL, 
	seat INTEGER NOT NULL, 
	player BIGINT NOT NULL, 
	status TEXT NOT NULL, 
	PRIMARY KEY (code, seat), 
	FOREIGN KEY(code) REFERENCES tables (code) ON DELETE CASCADE
);
INSERT INTO "seats" VALUES('6MACKN6J',0,1,'left');
INSERT INTO "seats" VALUES('6MACKN6J',1,2,'left');
INSERT INTO "seats" VALUES('CC9X38EQ',0,3,'left');
INSERT INTO "seats" VALUES('VY8D8DTE',0,3,'left');
INSERT INTO "seats" VALUES('9ARB6WED',0,4,'here');
INSERT INTO "seats" VALUES('9ARB6WED',1,5,'here');
INSERT INTO "seats" VALUES('4P9NBKX8',0,6,'here');
INSERT INTO "seats" VALUES('4P9NBKX8',1,7,'here');
INSERT INTO "seats" VALUES('EB9EKDCD',0,8,'here');
INSERT INTO "seats" VALUES('EB9EKDCD',1,9,'here');
INSERT INTO "seats" VALUES('HJ8RNBFA',0,10,'here');
INSERT INTO "seats" VALUES('HJ8RNBFA',1,11,'here');
INSERT INTO "seats" VALUES('JVWPY7DA',0,12,'here');
INSERT INTO "seats" VALUES('JVWPY7DA',1,13,'here');
INSERT INTO "seats" VALUES('KMXJBRRM',0,14,'here');
INSERT INTO "seats" VALUES('934XEG7R',0,15,'here');
INSERT INTO "seats" VALUES('BNMHHK9A',0,16,'here');
INSERT INTO "seats" VALUES('TNN6ERC3',0,17,'here');
INSERT INTO "seats" VALUES('6N4YWA7C',0,18,'here');
INSERT INTO "seats" VALUES('6N4YWA7C',1,19,'here');
CREATE TABLE server_secrets (
	name TEXT NOT NULL, 
	secret TEXT NOT NULL, 
	PRIMARY KEY (name)
);
CREATE TABLE spare_tokens (
	token_hash TEXT NOT NULL, 
	player BIGINT NOT NULL, 
	PRIMARY KEY (token_hash)
);
CREATE TABLE sparring (
	player BIGINT NOT NULL, 
	game TEXT NOT NULL, 
	strength DOUBLE NOT NULL, 
	games INTEGER NOT NULL, 
	PRIMARY KEY (player, game)
);
INSERT INTO "sparring" VALUES(3,'classic',1.4,1);
CREATE TABLE ssh_keys (
	fingerprint TEXT NOT NULL, 
	player BIGINT NOT NULL, 
	PRIMARY KEY (fingerprint)
);
CREATE TABLE tables (
	code TEXT NOT NULL, 
	game TEXT NOT NULL, 
	stage TEXT NOT NULL, 
	public BOOLEAN NOT NULL, 
	node TEXT NOT NULL, 
	names TEXT NOT NULL, 
	seeks TEXT, 
	due DOUBLE, 
	opened_at DOUBLE NOT NULL, 
	closed_at DOUBLE, 
	PRIMARY KEY (code)
);
INSERT INTO "tables" VALUES('6MACKN6J','classic','closed',0,'81727fdd','Rated Ada v Rated Bob',NULL,NULL,1.79819181454426407816e+09,1.79819181468497920036e+09);
INSERT INTO "tables" VALUES('CC9X38EQ','classic','closed',0,'81727fdd','Cy v Clément',NULL,NULL,1.79819181499845576286e+09,1.79819181513684439666e+09);
INSERT INTO "tables" VALUES('VY8D8DTE','classic','closed',0,'81727fdd','Cy v Sparky',NULL,NULL,1.7981918152375237942e+09,1.79819181550508832927e+09);
INSERT INTO "tables" VALUES('9ARB6WED','classic','active',0,'81727fdd','Ada v Bob',NULL,1.79845101533061242108e+09,1.79819181580421829226e+09,NULL);
INSERT INTO "tables" VALUES('4P9NBKX8','party','active',0,'81727fdd','Ada v Bob',NULL,1.79845101564472389216e+09,1.79819181609336805347e+09,NULL);
INSERT INTO "tables" VALUES('EB9EKDCD','gomoku','active',0,'81727fdd','Ada v Bob',NULL,1.7984510160137741566e+09,1.7981918164804029464e+09,NULL);
INSERT INTO "tables" VALUES('HJ8RNBFA','tactics','active',0,'81727fdd','Ada v Bob',NULL,1.79845101636903047562e+09,1.79819181682171034815e+09,NULL);
INSERT INTO "tables" VALUES('JVWPY7DA','triad','active',0,'81727fdd','Ada v Bob',NULL,1.79845101680426311492e+09,1.79819181725000762934e+09,NULL);
INSERT INTO "tables" VALUES('KMXJBRRM','classic','active',0,'81727fdd','Ada v Yacine',NULL,1.79879661703435802461e+09,1.79819181766028666491e+09,NULL);
INSERT INTO "tables" VALUES('934XEG7R','classic','active',0,'81727fdd','Ada v Bob',NULL,1.79879661748985433585e+09,1.79819181811984801291e+09,NULL);
INSERT INTO "tables" VALUES('BNMHHK9A','classic','active',0,'81727fdd','Ada v Coach',NULL,1.79879661716466426844e+09,1.79819181834478211408e+09,NULL);
INSERT INTO "tables" VALUES('TNN6ERC3','classic','active',0,'81727fdd','Ada v Coach',NULL,1.79879661735809183117e+09,1.79819181853796076771e+09,NULL);
INSERT INTO "tables" VALUES('6N4YWA7C','classic','active',1,'81727fdd','Di v Ed',NULL,1.79819199811057949065e+09,1.79819181917746758457e+09,NULL);
CREATE TABLE tallies (
	player BIGINT NOT NULL, 
	game TEXT NOT NULL, 
	level TEXT NOT NULL, 
	wins INTEGER NOT NULL, 
	draws INTEGER NOT NULL, 
	losses INTEGER NOT NULL, 
	PRIMARY KEY (player, game, level)
);
INSERT INTO "tallies" VALUES(3,'classic','beginner',0,0,1);
INSERT INTO "tallies" VALUES(3,'classic','sparring',0,0,1);
CREATE TABLE tour_cards (
	player BIGINT NOT NULL, 
	game TEXT NOT NULL, 
	card TEXT NOT NULL, 
	PRIMARY KEY (player, game, card)
);
CREATE TABLE tour_results (
	player BIGINT NOT NULL, 
	game TEXT NOT NULL, 
	opponent TEXT NOT NULL, 
	wins INTEGER NOT NULL, 
	draws INTEGER NOT NULL, 
	losses INTEGER NOT NULL, 
	claimed INTEGER NOT NULL, 
	PRIMARY KEY (player, game, opponent)
);
CREATE TABLE tournament_results (
	code TEXT NOT NULL, 
	tournament TEXT NOT NULL, 
	result TEXT NOT NULL, 
	unplayed BOOLEAN NOT NULL, 
	PRIMARY KEY (code)
);
CREATE TABLE tournaments (
	code TEXT NOT NULL, 
	organiser BIGINT NOT NULL, 
	game TEXT NOT NULL, 
	system TEXT NOT NULL, 
	public BOOLEAN NOT NULL, 
	stage TEXT NOT NULL, 
	entered INTEGER NOT NULL, 
	revision INTEGER NOT NULL, 
	body TEXT NOT NULL, 
	due DOUBLE, 
	changed_at DOUBLE NOT NULL, 
	opened_at DOUBLE NOT NULL, 
	closed_at DOUBLE, 
	PRIMARY KEY (code)
);
INSERT INTO "tournaments" VALUES('78B7JNTG',18,'classic','swiss',1,'running',3,6,'{"code":"78B7JNTG","organiser":18,"terms":{"game":"classic","options":{},"clock":"none","system":"swiss","rounds":2,"no_show":180,"pause":5,"bot":null,"public":true},"stage":"running","entrants":[{"player":18},{"player":19},{"player":20}],"rounds":[[[18,19,"6N4YWA7C",null,false,false],[20,null,null,"x",false,false]]],"seated":1,"news":[{"number":1,"at":1798191817.9596932,"text":"You have no opponent in round 1, and get the point.","to":[20]}]}',NULL,1.79819181803070640562e+09,1.79819181882997250554e+09,NULL);
CREATE TABLE uptime (
	id INTEGER NOT NULL, 
	beat_at DOUBLE NOT NULL, 
	lost DOUBLE NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "uptime" VALUES(1,1.79819181917456817629e+09,1.16109895706176757812e+00);
CREATE INDEX ix_players_online ON players (node, hidden, seen_at);
CREATE INDEX ix_players_name_key ON players (name_key);
CREATE INDEX ix_players_touched_at ON players (touched_at);
CREATE INDEX ix_tables_closed_at ON tables (closed_at);
CREATE INDEX ix_tables_due ON tables (due);
CREATE INDEX ix_tables_stage ON tables (stage, public, opened_at);
CREATE INDEX ix_ratings_points ON ratings (game, points);
CREATE INDEX ix_tournaments_organiser ON tournaments (organiser);
CREATE INDEX ix_tournaments_stage ON tournaments (stage);
CREATE INDEX ix_tournaments_closed_at ON tournaments (closed_at);
CREATE INDEX ix_tournaments_changed_at ON tournaments (changed_at);
CREATE INDEX ix_tournaments_due ON tournaments (due);
CREATE INDEX ix_blocks_blocked ON blocks (blocked);
CREATE INDEX ix_challenges_challenged ON challenges (challenged);
CREATE INDEX ix_challenges_code ON challenges (code);
CREATE INDEX ix_challenges_due ON challenges (due);
CREATE INDEX ix_spare_tokens_player ON spare_tokens (player);
CREATE INDEX ix_ssh_keys_player ON ssh_keys (player);
CREATE INDEX ix_seats_player ON seats (player, status);
CREATE INDEX ix_entrants_player ON entrants (player);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('players',20);
COMMIT;
