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
INSERT INTO "challenges" VALUES(1,2,'KAGAJ6YG','{"game":"gomoku","options":{"size":15,"k":5,"exact":false,"opening":"free"},"clock":"3d"}','open',0,1.79821078441611289979e+09,1.79881558441611289975e+09);
CREATE TABLE entrants (
	code TEXT NOT NULL, 
	player BIGINT NOT NULL, 
	active BOOLEAN NOT NULL, 
	PRIMARY KEY (code, player), 
	FOREIGN KEY(code) REFERENCES tournaments (code) ON DELETE CASCADE
);
INSERT INTO "entrants" VALUES('6GEFRAXJ',18,1);
INSERT INTO "entrants" VALUES('6GEFRAXJ',19,1);
INSERT INTO "entrants" VALUES('6GEFRAXJ',20,1);
CREATE TABLE events (
	code TEXT NOT NULL, 
	position INTEGER NOT NULL, 
	snapshot BOOLEAN NOT NULL, 
	at DOUBLE NOT NULL, 
	body TEXT NOT NULL, 
	PRIMARY KEY (code, position), 
	FOREIGN KEY(code) REFERENCES tables (code) ON DELETE CASCADE
);
INSERT INTO "events" VALUES('HQRH8G6Q',0,1,1.79821078434078073502e+09,'[{"code":"HQRH8G6Q","spec":{"game":"classic","options":{},"first":"alternate","rated":true,"reserved":[1,2]},"seats":[{"name":"Rated Ada","person":{"id":1,"name":"Rated Ada","epoch":1},"away":true,"stepped_away":true,"called":true},{"name":"Rated Bob","person":{"id":2,"name":"Rated Bob","epoch":1},"away":true,"stepped_away":true,"called":true}],"score":{},"round":{"number":1,"seal":{"terms":{"first":"toss","clock":"none","cheats":false,"hack":false},"terms_hash":"d560e749133ccaf77d4623f526665cbeb560395ccf42785fd4d1bee28b346598","commitment":"f9ba6cb35ba86ac15851d52d87d63f3c8499a9a48a8c8031a1e5ec1b2019f34a","seed":"b2e8b01c6637a5e0cc48bd04620472ba793651d4e772ce1154b1070584b617a3"},"deadline":1798210786.33633,"ratings":[["1000?",null],["1000?",null]]},"talk":{},"bot_seed":"158886dcfc76493b380ae6142985f364626326dd2ef78b932418142638b0954a","stage":"sealing","last_ids":[0,0],"heard":[0,0],"expires_at":1798815584.33633}]');
INSERT INTO "events" VALUES('HQRH8G6Q',1,0,1.79821078435051774982e+09,'[{"seats":[{"name":"Rated Ada","person":{"id":1,"name":"Rated Ada","epoch":1},"away":true,"stepped_away":true,"called":true},{"name":"Rated Bob","person":{"id":2,"name":"Rated Bob","epoch":1,"node":"c3fefee8"}}]},{}]');
INSERT INTO "events" VALUES('HQRH8G6Q',2,0,1.79821078435417604441e+09,'[{"seats":[{"name":"Rated Ada","person":{"id":1,"name":"Rated Ada","epoch":1,"node":"c3fefee8"}},{"name":"Rated Bob","person":{"id":2,"name":"Rated Bob","epoch":1,"node":"c3fefee8"}}],"talk":{"count":1,"notes":[{"n":1,"text":"Game 1. Score: Rated Ada 0, Rated Bob 0, draws 0. Rated Bob wins the toss and plays X."}]},"stage":"playing","seq":1},{"seal":{"terms":{"first":"toss","clock":"none","cheats":false,"hack":false},"terms_hash":"d560e749133ccaf77d4623f526665cbeb560395ccf42785fd4d1bee28b346598","commitment":"f9ba6cb35ba86ac15851d52d87d63f3c8499a9a48a8c8031a1e5ec1b2019f34a","seed":"b2e8b01c6637a5e0cc48bd04620472ba793651d4e772ce1154b1070584b617a3","key":"58ef11f636bca26670ac9046c5ee1ec66b4074215815e21b98038a399ca00f37"},"lineup":[{"name":"Rated Bob","seat":1},{"name":"Rated Ada","seat":0}],"x_seat":1,"position":[[".........","X",1,null],false,null,0,0],"chance":[["toss",100,13]],"deadline":null,"abort_at":1798210814.3533673}]');
INSERT INTO "events" VALUES('HQRH8G6Q',3,0,1.79821078436013650895e+09,'[{"seq":2,"last_ids":[0,2]},{"position":[["X........","O",2,0],false,null,0,0],"moves":[[1,1,"1,1",false,null,null,null]],"abort_at":1798210814.3594887}]');
INSERT INTO "events" VALUES('HQRH8G6Q',4,0,1.79821078436202526091e+09,'[{"seq":3,"last_ids":[2,2]},{"position":[["X..O.....","X",3,3],false,null,0,0],"moves":[[2,0,"2,1",false,null,null,null]],"abort_at":null}]');
INSERT INTO "events" VALUES('HQRH8G6Q',5,0,1.79821078436376762389e+09,'[{"seq":4,"last_ids":[2,3]},{"position":[["XX.O.....","O",4,1],false,null,0,0],"moves":[[3,1,"1,2",false,null,null,null]]}]');
INSERT INTO "events" VALUES('HQRH8G6Q',6,0,1.79821078436533784861e+09,'[{"seq":5,"last_ids":[3,3]},{"position":[["XX.OO....","X",5,4],false,null,0,0],"moves":[[4,0,"2,2",false,null,null,null]]}]');
INSERT INTO "events" VALUES('HQRH8G6Q',7,0,1.79821078438298940661e+09,'[{"score":{"wins":[0,1],"last_loser":0},"talk":{"count":3,"notes":[{"n":2,"text":"Rated Bob wins by three in a row. Score: Rated Ada 0, Rated Bob 1, draws 0."},{"n":3,"text":"Ratings: Rated Ada 895? (-105), Rated Bob 1105? (+105)."}]},"stage":"over","seq":6,"last_ids":[3,4]},{"position":[["XXXOO....","O",5,2],false,{"winner":"X","reason":"three in a row"},0,0],"moves":[[5,1,"1,3",false,null,null,null]],"ratings":[["895?",-105],["1105?",105]]}]');
INSERT INTO "events" VALUES('HQRH8G6Q',8,0,1.79821078439304280283e+09,'[{"seats":[{"name":"Rated Ada","person":{"id":1,"name":"Rated Ada","epoch":1,"node":"c3fefee8"}},{"name":"Rated Bob","person":{"id":2,"name":"Rated Bob","epoch":1,"node":"c3fefee8"},"left":true}],"talk":{"count":4,"notes":[{"n":4,"text":"Rated Bob has left the table.","to":5}]},"last_ids":[3,5]},{}]');
INSERT INTO "events" VALUES('HQRH8G6Q',9,0,1.79821078440007853507e+09,'[{"seats":[{"name":"Rated Ada","person":{"id":1,"name":"Rated Ada","epoch":1,"node":"c3fefee8"},"left":true},{"name":"Rated Bob","person":{"id":2,"name":"Rated Bob","epoch":1,"node":"c3fefee8"},"left":true}],"talk":{"count":5,"notes":[{"n":5,"text":"Rated Ada has left the table.","to":6}]},"stage":"closed","last_ids":[4,5]},{}]');
INSERT INTO "events" VALUES('Q97E44J7',0,1,1.79821078449647521967e+09,'[{"code":"Q97E44J7","spec":{"game":"classic","options":{}},"seats":[{"name":"Cy","person":{"id":3,"name":"Cy","epoch":1,"node":"c3fefee8"}},{"name":"Clément","bot":"beginner"}],"score":{},"round":{"number":1,"seal":{"terms":{"first":"toss","clock":"none","cheats":true,"hack":false},"terms_hash":"f01ea6acd7fa0629b8df338ea83b6f5c6d32b62265a214d61bbf7ae44ab522aa","commitment":"6004e042476adc094e986dd0c4e9812d95df328d56c40e0ed5e83b827aadf3d7","seed":"f62bc603fe1ccfa2118d7c354d0d5c022fda44429d6f8ae43346e61fb6100f41","key":"4b2de36e6497fbcdc0a6cd630b2e32b37f2360c131a8af513a9dc30ead0bf98d"},"lineup":[{"name":"Cy","seat":0},{"name":"Clément","bot":"beginner","seat":1}],"position":[[".........","X",1,null],false,null,0,0],"chance":[["toss",100,43]]},"talk":{"count":2,"notes":[{"n":1,"text":"Game 1. Score: Cy 0, Clément 0, draws 0. Cy wins the toss and plays X."}],"chat":[{"n":2,"text":"Oh, is it now? Hello Cy! Which one am I?","to":3,"speaker":1,"by":"Clément"}]},"bot_seed":"672c6bdd29ebb65f9f140cfcaffa94ec35676920cc87ac444334e73927d70d53","stage":"playing","seq":1,"last_ids":[2,0],"heard":[0,0],"expires_at":1798815584.4955897}]');
INSERT INTO "events" VALUES('Q97E44J7',1,0,1.79821078450936079019e+09,'[{"seq":2,"last_ids":[3,0],"heard":[2,0]},{"position":[["..X......","O",2,2],false,null,0,0],"moves":[[1,0,"1,3",false,null,null,null]],"bot_due":1798210784.5087292}]');
INSERT INTO "events" VALUES('Q97E44J7',2,0,1.79821078452849888798e+09,'[{"seq":3},{"position":[[".OX......","X",3,1],false,null,0,0],"moves":[[2,1,"1,2",false,null,null,null]],"bot_due":null}]');
INSERT INTO "events" VALUES('Q97E44J7',3,0,1.79821078453625154492e+09,'[{"seq":4,"last_ids":[4,0]},{"position":[[".OX...X..","O",4,6],false,null,0,0],"moves":[[3,0,"3,1",false,null,null,null]],"bot_due":1798210784.5354054}]');
INSERT INTO "events" VALUES('Q97E44J7',4,0,1.79821078453801512717e+09,'[{"seq":5},{"position":[[".OX.O.X..","X",5,4],false,null,0,0],"moves":[[4,1,"2,2",false,null,null,null]],"bot_due":null}]');
INSERT INTO "events" VALUES('Q97E44J7',5,0,1.79821078454422569273e+09,'[{"seq":6,"last_ids":[5,0]},{"position":[["XOX.O.X..","O",6,0],false,null,0,0],"moves":[[5,0,"1,1",false,null,null,null]],"bot_due":1798210784.5434058}]');
INSERT INTO "events" VALUES('Q97E44J7',6,0,1.79821078454609918594e+09,'[{"seq":7},{"position":[["XOXOO.X..","X",7,3],false,null,0,0],"moves":[[6,1,"2,1",false,null,null,null]],"bot_due":null}]');
INSERT INTO "events" VALUES('Q97E44J7',7,0,1.7982107845530319214e+09,'[{"seq":8,"last_ids":[6,0]},{"position":[["XOXOO.XX.","O",8,7],false,null,0,0],"moves":[[7,0,"3,2",false,null,null,null]],"bot_due":1798210784.5522408}]');
INSERT INTO "events" VALUES('Q97E44J7',8,0,1.79821078455482673643e+09,'[{"score":{"wins":[0,1],"last_loser":0},"talk":{"count":4,"notes":[{"n":3,"text":"Clément wins by three in a row. Score: Cy 0, Clément 1, draws 0."}],"chat":[{"n":4,"text":"I''m calling my mum. Sorry, Cy.","to":3,"speaker":1,"by":"Clément"}]},"stage":"over","seq":9},{"position":[["XOXOOOXX.","X",8,5],false,{"winner":"O","reason":"three in a row"},0,0],"moves":[[8,1,"2,3",false,null,null,null]],"bot_due":null}]');
INSERT INTO "events" VALUES('Q97E44J7',9,0,1.79821078456019401554e+09,'[{"seats":[{"name":"Cy","person":{"id":3,"name":"Cy","epoch":1,"node":"c3fefee8"},"left":true},{"name":"Clément","bot":"beginner","left":true}],"talk":{"count":5,"notes":[{"n":5,"text":"Cy has left the table.","to":6}]},"stage":"closed","last_ids":[7,0],"heard":[4,0]},{}]');
INSERT INTO "events" VALUES('D7N4ETHD',0,1,1.79821078460040354729e+09,'[{"code":"D7N4ETHD","spec":{"game":"classic","options":{}},"seats":[{"name":"Cy","person":{"id":3,"name":"Cy","epoch":1,"node":"c3fefee8"}},{"name":"Sparky","bot":"amateur","persona":{"id":"sparring","strength":2.0}}],"score":{},"round":{"number":1,"seal":{"terms":{"first":"toss","clock":"none","cheats":true,"hack":false},"terms_hash":"f01ea6acd7fa0629b8df338ea83b6f5c6d32b62265a214d61bbf7ae44ab522aa","commitment":"ca636879249b1b5c13f09bbb7e734aad4ecf09aa6188dbb1a700a0dc99608b24","seed":"7cb16b6be68b97737fdef6551c707ee4a4f4c42d33daaa442ace4ac7ee53f728","key":"27ba53dcf972da636eb7fc0910f8aa2779dee6b9c87f8c53beb2bde965b4db3a"},"lineup":[{"name":"Cy","seat":0},{"name":"Sparky","bot":"amateur","seat":1,"strength":2.0}],"position":[[".........","X",1,null],false,null,0,0],"chance":[["toss",100,94]]},"talk":{"count":3,"notes":[{"n":1,"text":"Game 1. Score: Cy 0, Sparky 0, draws 0. Cy wins the toss and plays X."},{"n":2,"text":"Sparky plays at strength 2 of 5, near Amateur."}],"chat":[{"n":3,"text":"Gloves up, Cy! I have set my dial to you.","to":3,"speaker":1,"by":"Sparky"}]},"bot_seed":"282a7cb120fe949d1d8dacc87d12fde690c8c47c585158c5612de679c544781b","stage":"playing","seq":1,"last_ids":[8,0],"heard":[0,0],"expires_at":1798815584.5993829}]');
INSERT INTO "events" VALUES('D7N4ETHD',1,0,1.79821078460808110241e+09,'[{"seq":2,"last_ids":[9,0],"heard":[3,0]},{"position":[["..X......","O",2,2],false,null,0,0],"moves":[[1,0,"1,3",false,null,null,null]],"bot_due":1798210784.6031756}]');
INSERT INTO "events" VALUES('D7N4ETHD',2,0,1.79821078460980534555e+09,'[{"seq":3},{"position":[["..X...O..","X",3,6],false,null,0,0],"moves":[[2,1,"3,1",false,null,null,null]],"bot_due":null}]');
INSERT INTO "events" VALUES('D7N4ETHD',3,0,1.79821078461163139346e+09,'[{"seq":4,"last_ids":[10,0]},{"position":[["..X..XO..","O",4,5],false,null,0,0],"moves":[[3,0,"2,3",false,null,null,null]],"bot_due":1798210784.6108766}]');
INSERT INTO "events" VALUES('D7N4ETHD',4,0,1.79821078461618900296e+09,'[{"seq":5},{"position":[["..X.OXO..","X",5,4],false,null,0,0],"moves":[[4,1,"2,2",false,null,null,null]],"bot_due":null}]');
INSERT INTO "events" VALUES('D7N4ETHD',5,0,1.79821078461802268027e+09,'[{"seq":6,"last_ids":[11,0]},{"position":[["X.X.OXO..","O",6,0],false,null,0,0],"moves":[[5,0,"1,1",false,null,null,null]],"bot_due":1798210784.6172454}]');
INSERT INTO "events" VALUES('D7N4ETHD',6,0,1.79821078462427616116e+09,'[{"seq":7},{"position":[["X.XOOXO..","X",7,3],false,null,0,0],"moves":[[6,1,"2,1",false,null,null,null]],"bot_due":null}]');
INSERT INTO "events" VALUES('D7N4ETHD',7,0,1.79821078462608861924e+09,'[{"seq":8,"last_ids":[12,0]},{"position":[["X.XOOXOX.","O",8,7],false,null,0,0],"moves":[[7,0,"3,2",false,null,null,null]],"bot_due":1798210784.6253045}]');
INSERT INTO "events" VALUES('D7N4ETHD',8,0,1.79821078462955641743e+09,'[{"seq":9},{"position":[["X.XOOXOXO","X",9,8],false,null,0,0],"moves":[[8,1,"3,3",false,null,null,null]],"bot_due":null}]');
INSERT INTO "events" VALUES('D7N4ETHD',9,0,1.7982107846311032772e+09,'[{"score":{"wins":[1,0],"last_loser":1},"talk":{"count":5,"notes":[{"n":4,"text":"Cy wins by three in a row. Score: Cy 1, Sparky 0, draws 0."}],"chat":[{"n":5,"text":"Clean hit, Cy! I am turning myself up.","to":3,"speaker":1,"by":"Sparky"}]},"stage":"over","seq":10,"last_ids":[13,0],"heard":[3,0]},{"position":[["XXXOOXOXO","O",9,1],false,{"winner":"X","reason":"three in a row"},0,0],"moves":[[9,0,"1,2",false,null,null,null]]}]');
INSERT INTO "events" VALUES('D7N4ETHD',10,0,1.79821078463548445708e+09,'[{"seats":[{"name":"Cy","person":{"id":3,"name":"Cy","epoch":1,"node":"c3fefee8"},"left":true},{"name":"Sparky","bot":"amateur","left":true,"persona":{"id":"sparring","strength":2.0}}],"talk":{"count":6,"notes":[{"n":6,"text":"Cy has left the table.","to":6}]},"stage":"closed","last_ids":[14,0],"heard":[5,0]},{}]');
INSERT INTO "events" VALUES('4NBDA4KR',0,1,1.79821078471191167827e+09,'[{"code":"4NBDA4KR","spec":{"game":"classic","options":{},"first":"me","clock":"3d"},"seats":[{"name":"Ada","person":{"id":4,"name":"Ada","epoch":1,"node":"c3fefee8"}},{}],"score":{},"round":{},"talk":{},"bot_seed":"ecb3a3103df5c8af44cb911d1383a23b790c75839488fe291ce4283978baba9d","last_ids":[1,0],"heard":[0,0],"expires_at":1798815584.7110279}]');
INSERT INTO "events" VALUES('4NBDA4KR',1,0,1.79821078472146987916e+09,'[{"seats":[{"name":"Ada","person":{"id":4,"name":"Ada","epoch":1,"node":"c3fefee8"}},{"name":"Bob","person":{"id":5,"name":"Bob","epoch":1,"node":"c3fefee8"}}],"round":{"number":1,"seal":{"terms":{"first":"me","clock":"3d","cheats":true,"hack":false},"terms_hash":"0d3b1ed8800430a94479c1bdfe91e1e0826330900c209cd6041f9ab274302e7b","commitment":"f1fb0828c392b738849c434522b4da1171dfa2b07127ca24832acd384247a5a2","seed":"fca1752b197f810a55eceb6d2192155720a5d197ac62bf58b295947473d7e34c","key":"291f3532c5cb89b54af039ef0d6879374577ccd3f2301bc446e7ee0ea3f2e7d5"},"lineup":[{"name":"Ada","seat":0},{"name":"Bob","seat":1}],"position":[[".........","X",1,null],false,null,0,0],"clocks":[[259200,259200],1798210784.720523]},"talk":{"count":3,"notes":[{"n":1,"text":"Bob sits down opposite Ada."},{"n":2,"text":"Cheats are on, until either of you switches them off.","to":3},{"n":3,"text":"Game 1. Score: Ada 0, Bob 0, draws 0. Ada plays X."}]},"stage":"playing","seq":1,"last_ids":[1,1],"heard":[0,0]},{}]');
INSERT INTO "events" VALUES('4NBDA4KR',2,0,1.79821078472603893276e+09,'[{"seq":2,"last_ids":[4,1]},{"position":[["X........","O",2,0],false,null,0,0],"moves":[[1,0,"1,1",false,null,null,null]],"clocks":[[259200,259200],1798210784.7252047]}]');
INSERT INTO "events" VALUES('4NBDA4KR',3,0,1.79821078473024439817e+09,'[{"seq":3,"last_ids":[4,3]},{"position":[["XO.......","X",3,1],false,null,0,0],"moves":[[2,1,"1,2",false,null,null,null]],"clocks":[[259200,259200],1798210784.7294388]}]');
INSERT INTO "events" VALUES('4NBDA4KR',4,0,1.79821078473797821999e+09,'[{"seq":4,"last_ids":[9,3]},{"position":[["XOX......","O",4,2],false,null,0,0],"moves":[[3,0,"1,3",false,null,null,null]],"clocks":[[259200,259200],1798210784.7371385]}]');
INSERT INTO "events" VALUES('4NBDA4KR',5,0,1.79821078474018430709e+09,'[{"talk":{"count":4,"chat":[{"n":4,"text":"à toi","to":3,"speaker":0,"by":"Ada"}]},"last_ids":[11,3],"heard":[4,0]},{}]');
INSERT INTO "events" VALUES('M98TFHF7',0,1,1.79821078477272224428e+09,'[{"code":"M98TFHF7","spec":{"game":"party","options":{"event_rate":0.35,"pick_seconds":8},"first":"me","clock":"3d"},"seats":[{"name":"Ada","person":{"id":6,"name":"Ada","epoch":1,"node":"c3fefee8"}},{}],"score":{},"round":{},"talk":{},"bot_seed":"4dafd25d6dd5033aa9b05ffa4c535a6451862fd8c12b9880ea454a9e51846edd","last_ids":[1,0],"heard":[0,0],"expires_at":1798815584.7719717}]');
INSERT INTO "events" VALUES('M98TFHF7',1,0,1.79821078478437519068e+09,'[{"seats":[{"name":"Ada","person":{"id":6,"name":"Ada","epoch":1,"node":"c3fefee8"}},{"name":"Bob","person":{"id":7,"name":"Bob","epoch":1,"node":"c3fefee8"}}],"round":{"number":1,"seal":{"terms":{"event_rate":0.35,"pick_seconds":8,"first":"me","clock":"3d","cheats":true,"hack":false},"terms_hash":"fd282723a1d984a7a6f797767a794abf1e0d542d74895133484f17dfb6db15e6","commitment":"2c202a1433583d0d3df99c8e3c8639af9b9910631030e7590b244a1bf6ead2df","seed":"60372219bbdf6df63da2b801591aa529b29441b9edf55eb93400ab52f4308bf7","key":"c9e069323e61bd044a4956dd61e1253afd7f1581e41b7ec5e5dc32afabf0aa2f"},"version":2,"lineup":[{"name":"Ada","seat":0},{"name":"Bob","seat":1}],"position":[[0.35,8,".........","X",1,null,[0,0],false,null,2],false,null,0,0],"clocks":[[259200,259200],1798210784.7835128]},"talk":{"count":3,"notes":[{"n":1,"text":"Bob sits down opposite Ada."},{"n":2,"text":"Cheats are on, until either of you switches them off.","to":3},{"n":3,"text":"Game 1. Score: Ada 0, Bob 0, draws 0. Ada plays X."}]},"stage":"playing","seq":1,"last_ids":[1,1],"heard":[0,0]},{}]');
INSERT INTO "events" VALUES('M98TFHF7',2,0,1.79821078479312133793e+09,'[{"talk":{"count":5,"notes":[{"n":4,"text":"Ada plays 1,1.","cue":{"ms":350,"effect":"pulse","waves":[["1,1"]],"board":{"rows":["X..","...","..."],"last":["1,1"]}}},{"n":5,"text":"There was a bomb under the tile, and Bob gets it.","cue":{"ms":2300,"banner":"A bomb!","stage":{"width":48,"height":12,"sprites":[{"frames":[["▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀"]],"path":[[0,0,11]],"ink":"brown","drawings":[{"shapes":[{"path":"M0 0h480v8h-480z","fill":"brown"}],"width":480,"height":20}]},{"frames":[["*"],["+"],["x"]],"path":[[1700,43,6],[2100,34,4]],"ink":"yellow","frame_ms":80,"until":2300},{"frames":[["*"],["+"],["x"]],"path":[[1700,43,6],[2100,38,3]],"ink":"green","frame_ms":90,"until":2300},{"frames":[["*"],["+"],["x"]],"path":[[1700,43,6],[2100,43,2]],"ink":"purple","frame_ms":100,"until":2300},{"frames":[["*"],["+"],["x"]],"path":[[1700,43,6],[2100,48,3]],"ink":"orange","frame_ms":110,"until":2300},{"frames":[["*"],["+"],["x"]],"path":[[1700,43,6],[2100,52,4]],"ink":"blue","frame_ms":120,"until":2300},{"frames":[["*"],["+"],["x"]],"path":[[1700,43,6],[2100,54,6]],"ink":"red","frame_ms":130,"until":2300},{"frames":[["*"],["+"],["x"]],"path":[[1700,43,6],[2100,51,8]],"ink":"yellow","frame_ms":140,"until":2300},{"frames":[["*"],["+"],["x"]],"path":[[1700,43,6],[2100,46,9]],"ink":"green","frame_ms":150,"until":2300},{"frames":[["*"],["+"],["x"]],"path":[[1700,43,6],[2100,40,9]],"ink":"purple","frame_ms":160,"until":2300},{"frames":[["*"],["+"],["x"]],"path":[[1700,43,6],[2100,35,8]],"ink":"orange","frame_ms":170,"until":2300},{"frames":[["*"],["+"],["x"]],"path":[[1700,43,6],[2100,32,6]],"ink":"blue","frame_ms":180,"until":2300},{"frames":[["    ╭─ "," ▄▄█▄▄ ","█▀█████","▀█████▀"]],"path":[[480,6,7],[800,6,7],[950,11,3],[1100,15,7],[1250,20,4],[1400,24,7],[1550,28,5],[1700,32,7]],"ink":"purple","drawings":[{"shapes":[{"path":"M35 22q2-16 26-12","stroke":"#c9a36a","width":4},{"path":"M28 19h14v12h-14z","fill":"#5b6275","stroke":"#9aa3b8"},{"path":"M35 26a26 26 0 1 1 -.1 0z","fill":"#343948","stroke":"#9aa3b8"},{"path":"M18 50q1-12 13-15","stroke":"#ffffff","width":4,"opacity":0.7}],"width":70,"height":80}]},{"frames":[["*"],["+"],["x"]],"path":[[480,12,7],[800,12,7],[950,17,3],[1100,21,7],[1250,26,4],[1400,30,7],[1550,34,5],[1700,38,7]],"ink":"orange","frame_ms":90},{"frames":[["┌─────────┐","│         │","│         │","│         │","└─────────┘"]],"path":[[0,4,6],[80,5,6],[160,3,6],[240,5,6],[320,4,6],[550,4,0]],"ink":"grey","drawings":[{"shapes":[{"path":"M6 8h98v84h-98z","fill":"#d9dce3","stroke":"#2b2f3a","width":3}],"width":110}]},{"frames":[["▀▄ ▄▀","  █  ","▄▀ ▀▄"]],"path":[[0,7,7],[80,8,7],[160,6,7],[240,8,7],[320,7,7],[550,7,1]],"ink":"X","drawings":[{"shapes":[{"path":"M7 12l36 36M43 12 7 48","stroke":"X","width":9}],"width":50,"height":60}]},{"frames":[["▄▀▀▀▄","█   █","▀▄▄▄▀"]],"path":[[0,41,8],[1700,41,8],[1820,41,6],[1940,41,8],[2060,41,6],[2180,41,8]],"ink":"O","drawings":[{"shapes":[{"path":"M25 11a19 19 0 1 1 -.1 0z","stroke":"O","width":9}],"width":50,"height":60}]},{"frames":[["Uh-oh."]],"path":[[550,17,1]],"ink":"X","until":1700},{"frames":[["+1 bomb"]],"path":[[1700,32,5]],"ink":"orange"}],"captions":[[0,"Something ticks under the tile..."],[800,"A bomb! It goes to O."]]},"sound":[{"hz":140,"ms":300,"wave":"saw","to_hz":260},{"hz":0,"ms":100},{"hz":659,"ms":140,"wave":"square"},{"hz":523,"ms":260,"wave":"square"},{"hz":200,"ms":300,"to_hz":700},{"hz":200,"ms":300,"to_hz":700},{"hz":200,"ms":300,"to_hz":700},{"hz":1047,"ms":160}]}}]},"seq":2,"last_ids":[4,1]},{"position":[[0.35,8,"X........","O",2,0,[0,1],false,null,2],false,null,0,0],"moves":[[1,0,"1,1",true,null,null,null]],"chance":[["event",10000,634],["which event",3,0]],"cues_until":1798210787.4421234,"clocks":[[259200,259200],1798210784.7921233]}]');
INSERT INTO "events" VALUES('M98TFHF7',3,0,1.79821078480351138114e+09,'[{"seq":3,"last_ids":[4,3]},{"position":[[0.35,8,"XO.......","X",3,1,[0,1],false,null,2],false,null,0,0],"moves":[[2,1,"1,2",false,null,null,null]],"chance":[["event",10000,5726]],"clocks":[[259200,259200],1798210784.8027349]}]');
INSERT INTO "events" VALUES('M98TFHF7',4,0,1.79821078480790948867e+09,'[{"talk":{"count":7,"notes":[{"n":6,"text":"Ada plays 1,3.","cue":{"ms":350,"effect":"pulse","waves":[["1,3"]],"board":{"rows":["XOX","...","..."],"last":["1,3"]}}},{"n":7,"text":"There was a bomb under the tile, and Bob gets it.","cue":{"ms":2300,"banner":"A bomb!","stage":{"width":48,"height":12,"sprites":[{"frames":[["▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀"]],"path":[[0,0,11]],"ink":"brown","drawings":[{"shapes":[{"path":"M0 0h480v8h-480z","fill":"brown"}],"width":480,"height":20}]},{"frames":[["*"],["+"],["x"]],"path":[[1700,43,6],[2100,34,4]],"ink":"yellow","frame_ms":80,"until":2300},{"frames":[["*"],["+"],["x"]],"path":[[1700,43,6],[2100,38,3]],"ink":"green","frame_ms":90,"until":2300},{"frames":[["*"],["+"],["x"]],"path":[[1700,43,6],[2100,43,2]],"ink":"purple","frame_ms":100,"until":2300},{"frames":[["*"],["+"],["x"]],"path":[[1700,43,6],[2100,48,3]],"ink":"orange","frame_ms":110,"until":2300},{"frames":[["*"],["+"],["x"]],"path":[[1700,43,6],[2100,52,4]],"ink":"blue","frame_ms":120,"until":2300},{"frames":[["*"],["+"],["x"]],"path":[[1700,43,6],[2100,54,6]],"ink":"red","frame_ms":130,"until":2300},{"frames":[["*"],["+"],["x"]],"path":[[1700,43,6],[2100,51,8]],"ink":"yellow","frame_ms":140,"until":2300},{"frames":[["*"],["+"],["x"]],"path":[[1700,43,6],[2100,46,9]],"ink":"green","frame_ms":150,"until":2300},{"frames":[["*"],["+"],["x"]],"path":[[1700,43,6],[2100,40,9]],"ink":"purple","frame_ms":160,"until":2300},{"frames":[["*"],["+"],["x"]],"path":[[1700,43,6],[2100,35,8]],"ink":"orange","frame_ms":170,"until":2300},{"frames":[["*"],["+"],["x"]],"path":[[1700,43,6],[2100,32,6]],"ink":"blue","frame_ms":180,"until":2300},{"frames":[["    ╭─ "," ▄▄█▄▄ ","█▀█████","▀█████▀"]],"path":[[480,6,7],[800,6,7],[950,11,3],[1100,15,7],[1250,20,4],[1400,24,7],[1550,28,5],[1700,32,7]],"ink":"purple","drawings":[{"shapes":[{"path":"M35 22q2-16 26-12","stroke":"#c9a36a","width":4},{"path":"M28 19h14v12h-14z","fill":"#5b6275","stroke":"#9aa3b8"},{"path":"M35 26a26 26 0 1 1 -.1 0z","fill":"#343948","stroke":"#9aa3b8"},{"path":"M18 50q1-12 13-15","stroke":"#ffffff","width":4,"opacity":0.7}],"width":70,"height":80}]},{"frames":[["*"],["+"],["x"]],"path":[[480,12,7],[800,12,7],[950,17,3],[1100,21,7],[1250,26,4],[1400,30,7],[1550,34,5],[1700,38,7]],"ink":"orange","frame_ms":90},{"frames":[["┌─────────┐","│         │","│         │","│         │","└─────────┘"]],"path":[[0,4,6],[80,5,6],[160,3,6],[240,5,6],[320,4,6],[550,4,0]],"ink":"grey","drawings":[{"shapes":[{"path":"M6 8h98v84h-98z","fill":"#d9dce3","stroke":"#2b2f3a","width":3}],"width":110}]},{"frames":[["▀▄ ▄▀","  █  ","▄▀ ▀▄"]],"path":[[0,7,7],[80,8,7],[160,6,7],[240,8,7],[320,7,7],[550,7,1]],"ink":"X","drawings":[{"shapes":[{"path":"M7 12l36 36M43 12 7 48","stroke":"X","width":9}],"width":50,"height":60}]},{"frames":[["▄▀▀▀▄","█   █","▀▄▄▄▀"]],"path":[[0,41,8],[1700,41,8],[1820,41,6],[1940,41,8],[2060,41,6],[2180,41,8]],"ink":"O","drawings":[{"shapes":[{"path":"M25 11a19 19 0 1 1 -.1 0z","stroke":"O","width":9}],"width":50,"height":60}]},{"frames":[["Uh-oh."]],"path":[[550,17,1]],"ink":"X","until":1700},{"frames":[["+1 bomb"]],"path":[[1700,32,5]],"ink":"orange"}],"captions":[[0,"Something ticks under the tile..."],[800,"A bomb! It goes to O."]]},"sound":[{"hz":140,"ms":300,"wave":"saw","to_hz":260},{"hz":0,"ms":100},{"hz":659,"ms":140,"wave":"square"},{"hz":523,"ms":260,"wave":"square"},{"hz":200,"ms":300,"to_hz":700},{"hz":200,"ms":300,"to_hz":700},{"hz":200,"ms":300,"to_hz":700},{"hz":1047,"ms":160}]}}]},"seq":4,"last_ids":[9,3]},{"position":[[0.35,8,"XOX......","O",4,2,[0,2],false,null,2],false,null,0,0],"moves":[[3,0,"1,3",true,null,null,null]],"chance":[["event",10000,386],["which event",3,0]],"cues_until":1798210790.0921235,"clocks":[[259200,259200],1798210784.8069696]}]');
INSERT INTO "events" VALUES('M98TFHF7',5,0,1.79821078481628513334e+09,'[{"talk":{"count":8,"chat":[{"n":8,"text":"à toi","to":3,"speaker":0,"by":"Ada"}]},"last_ids":[11,3],"heard":[8,0]},{}]');
INSERT INTO "events" VALUES('8EDVBJ8M',0,1,1.79821078485645246504e+09,'[{"code":"8EDVBJ8M","spec":{"game":"gomoku","options":{"size":7,"k":5,"exact":false,"opening":"free"},"first":"me","clock":"3d"},"seats":[{"name":"Ada","person":{"id":8,"name":"Ada","epoch":1,"node":"c3fefee8"}},{}],"score":{},"round":{},"talk":{},"bot_seed":"c6eb2804b57d6dde1510ac082df8150967d679d0644f7c1edd5b5d1cb24e95d3","last_ids":[1,0],"heard":[0,0],"expires_at":1798815584.8558843}]');
INSERT INTO "events" VALUES('8EDVBJ8M',1,0,1.79821078487063121796e+09,'[{"seats":[{"name":"Ada","person":{"id":8,"name":"Ada","epoch":1,"node":"c3fefee8"}},{"name":"Bob","person":{"id":9,"name":"Bob","epoch":1,"node":"c3fefee8"}}],"round":{"number":1,"seal":{"terms":{"size":7,"k":5,"exact":false,"opening":"free","first":"me","clock":"3d","cheats":true,"hack":false},"terms_hash":"99136b7b3c0676018859b0c05323818fb0227f279c034d232015f42a6268cc36","commitment":"5614bd8afcce1f8109cbba5cdd9199f98027bbe2ea22f08753acf5de9318046a","seed":"e09c28a6b2114e40b3e24a9a9260c3554bda845f1a3e11694e7257c48ca940b4","key":"31a708aee8cab8e50fc6d74fbf89bd723d859028acaf221f43ea0b233f45b455"},"lineup":[{"name":"Ada","seat":0},{"name":"Bob","seat":1}],"position":[[".................................................",7,5,false,"X",1,null,"play",[]],false,null,0,0],"clocks":[[259200,259200],1798210784.8699625]},"talk":{"count":3,"notes":[{"n":1,"text":"Bob sits down opposite Ada."},{"n":2,"text":"Cheats are on, until either of you switches them off.","to":3},{"n":3,"text":"Game 1. Score: Ada 0, Bob 0, draws 0. Ada plays X."}]},"stage":"playing","seq":1,"last_ids":[1,1],"heard":[0,0]},{}]');
INSERT INTO "events" VALUES('8EDVBJ8M',2,0,1.79821078488191199301e+09,'[{"seq":2,"last_ids":[4,1]},{"position":[["X................................................",7,5,false,"O",2,0,"play",[]],false,null,0,0],"moves":[[1,0,"1,1",false,null,null,null]],"clocks":[[259200,259200],1798210784.8812857]}]');
INSERT INTO "events" VALUES('8EDVBJ8M',3,0,1.79821078489757347107e+09,'[{"seq":3,"last_ids":[4,3]},{"position":[["XO...............................................",7,5,false,"X",3,1,"play",[]],false,null,0,0],"moves":[[2,1,"1,2",false,null,null,null]],"clocks":[[259200,259200],1798210784.8969288]}]');
INSERT INTO "events" VALUES('8EDVBJ8M',4,0,1.79821078490542650223e+09,'[{"seq":4,"last_ids":[9,3]},{"position":[["XOX..............................................",7,5,false,"O",4,2,"play",[]],false,null,0,0],"moves":[[3,0,"1,3",false,null,null,null]],"clocks":[[259200,259200],1798210784.9048007]}]');
INSERT INTO "events" VALUES('8EDVBJ8M',5,0,1.79821078491360306734e+09,'[{"talk":{"count":4,"chat":[{"n":4,"text":"à toi","to":3,"speaker":0,"by":"Ada"}]},"last_ids":[11,3],"heard":[4,0]},{}]');
INSERT INTO "events" VALUES('YFFH3EPP',0,1,1.79821078493008041383e+09,'[{"code":"YFFH3EPP","spec":{"game":"tactics","options":{"actions_per_turn":3},"first":"me","clock":"3d"},"seats":[{"name":"Ada","person":{"id":10,"name":"Ada","epoch":1,"node":"c3fefee8"}},{}],"score":{},"round":{},"talk":{},"bot_seed":"66b54f30f762ed321d0a6caf9050b0cf4c53bd444c448bda37bc71f0e37e4445","last_ids":[1,0],"heard":[0,0],"expires_at":1798815584.9294777}]');
INSERT INTO "events" VALUES('YFFH3EPP',1,0,1.79821078493423557281e+09,'[{"seats":[{"name":"Ada","person":{"id":10,"name":"Ada","epoch":1,"node":"c3fefee8"}},{"name":"Bob","person":{"id":11,"name":"Bob","epoch":1,"node":"c3fefee8"}}],"round":{"number":1,"seal":{"terms":{"actions_per_turn":3,"first":"me","clock":"3d","cheats":true,"hack":false},"terms_hash":"c2a30b469a206c967eab1ab7f770c29751463c74f1841aeb01158c204be9be72","commitment":"ebf00e9e53847d4b2c74d7369f5049ae579220d4165d18e5523832b67bd263e7","seed":"3a5413a4fdc38dd6825566077d7ae77f15d7dffb108c0b2648099c32662aa218","key":"e0551e045532ae62d641cd5facecb11d499ed8fa022afbc69149aaa0b1df93b5"},"version":2,"lineup":[{"name":"Ada","seat":0},{"name":"Bob","seat":1}],"position":[[[3,[1,24,null],[1,3,3,2,0],6,3,6,4,2,true],[[1,["wall","wall","wall","push","push","push","remove","double","double"],["remove","remove","double"],[],0,0],[1,["wall","push","push","push","remove","remove","remove","double","double"],["double","wall","wall"],[],0,0]],".................................................................................",[],"X",1,0,false,false,[],[],false],false,null,0,0],"chance":[["card for X",12,6],["card for X",11,6],["card for X",10,8],["card for O",12,10],["card for O",11,0],["card for O",10,0]],"clocks":[[259200,259200],1798210784.9334655]},"talk":{"count":4,"notes":[{"n":1,"text":"Bob sits down opposite Ada."},{"n":2,"text":"Cheats are on, until either of you switches them off.","to":3},{"n":3,"text":"Game 1. Score: Ada 0, Bob 0, draws 0. Ada plays X."},{"n":4,"text":"Bob moves second, and so gets 1 extra energy now and 1 on turn 24."}]},"stage":"playing","seq":1,"last_ids":[1,1],"heard":[0,0]},{}]');
INSERT INTO "events" VALUES('YFFH3EPP',2,0,1.79821078493809413906e+09,'[{"talk":{"count":5,"notes":[{"n":5,"text":"Ada plays 1,1."}]},"seq":2,"last_ids":[4,1]},{"position":[[[3,[1,24,null],[1,3,3,2,0],6,3,6,4,2,true],[[1,["wall","wall","wall","push","push","push","remove","double","double"],["remove","remove","double"],[],0,0],[1,["wall","push","push","push","remove","remove","remove","double","double"],["double","wall","wall"],[],0,0]],"X................................................................................",[],"X",1,1,true,false,[0],[],false],false,null,0,0],"moves":[[1,0,"1,1",true,null,null,null]],"clocks":[[259200,259200],1798210784.9374135]}]');
INSERT INTO "events" VALUES('YFFH3EPP',3,0,1.79821078494084739688e+09,'[{"talk":{"count":6,"notes":[{"n":6,"text":"Ada shields 1,1 for 4 turns.","cue":{"ms":450,"banner":"SHIELD","effect":"pulse","waves":[["1,1"]],"sound":[{"hz":392,"ms":130,"to_hz":784},{"hz":1175,"ms":180}]}}]},"seq":3,"last_ids":[7,1]},{"position":[[[3,[1,24,null],[1,3,3,2,0],6,3,6,4,2,true],[[1,["wall","wall","wall","push","push","push","remove","double","double"],["remove","remove","double"],[],2,0],[1,["wall","push","push","push","remove","remove","remove","double","double"],["double","wall","wall"],[],0,0]],"X................................................................................",[["shield",0,"X",4]],"X",1,2,true,false,[0],[],false],false,null,0,0],"moves":[[2,0,"shield 1,1",true,null,null,null]],"cues_until":1798210785.3901508,"clocks":[[259200,259200],1798210784.9401507]}]');
INSERT INTO "events" VALUES('YFFH3EPP',4,0,1.79821078494367241852e+09,'[{"talk":{"count":7,"notes":[{"n":7,"text":"Ada ends the turn."}]},"seq":4,"last_ids":[10,1]},{"position":[[[3,[1,24,null],[1,3,3,2,0],6,3,6,4,2,true],[[1,["wall","wall","wall","push","push","push","remove","double","double"],["remove","remove","double"],[],2,0],[2,["wall","push","push","push","remove","remove","remove","double","double"],["double","wall","wall"],[],0,0]],"X................................................................................",[["shield",0,"X",4]],"O",2,0,false,false,[0],[],false],false,null,0,0],"moves":[[3,0,"end",true,null,null,"end turn"]],"clocks":[[259200,259200],1798210784.943039]}]');
INSERT INTO "events" VALUES('YFFH3EPP',5,0,1.79821078494687771795e+09,'[{"talk":{"count":8,"chat":[{"n":8,"text":"à toi","to":3,"speaker":0,"by":"Ada"}]},"last_ids":[12,1],"heard":[8,0]},{}]');
INSERT INTO "events" VALUES('MVRG79D6',0,1,1.79821078497958827023e+09,'[{"code":"MVRG79D6","spec":{"game":"triad","options":{"rules":[],"deck_rule":"standard"},"cards":"[{\"name\":\"Pond Imp\",\"stars\":1,\"top\":4,\"right\":2,\"bottom\":3,\"left\":1,\"type\":\"Tide\"},{\"name\":\"Ash Moth\",\"stars\":1,\"top\":2,\"right\":4,\"bottom\":1,\"left\":3,\"type\":\"Ember\"},{\"name\":\"Reed Fox\",\"stars\":2,\"top\":5,\"right\":3,\"bottom\":2,\"left\":6,\"type\":\"Tide\"},{\"name\":\"Coal Fox\",\"stars\":2,\"top\":3,\"right\":6,\"bottom\":5,\"left\":2,\"type\":\"Ember\"},{\"name\":\"Salt Crab\",\"stars\":3,\"top\":7,\"right\":2,\"bottom\":6,\"left\":4,\"type\":\"Tide\"},{\"name\":\"Kiln Toad\",\"stars\":3,\"top\":2,\"right\":7,\"bottom\":4,\"left\":6,\"type\":\"Ember\"},{\"name\":\"Fog Heron\",\"stars\":3,\"top\":6,\"right\":6,\"bottom\":2,\"left\":5,\"type\":null},{\"name\":\"Tin Beetle\",\"stars\":3,\"top\":4,\"right\":5,\"bottom\":7,\"left\":3,\"type\":null},{\"name\":\"Moss Ox\",\"stars\":3,\"top\":5,\"right\":4,\"bottom\":3,\"left\":8,\"type\":null},{\"name\":\"Old Pike\",\"stars\":4,\"top\":8,\"right\":3,\"bottom\":8,\"left\":5,\"type\":\"Tide\"},{\"name\":\"Sun Fox\",\"stars\":5,\"top\":10,\"right\":6,\"bottom\":4,\"left\":8,\"type\":\"Ember\"},{\"name\":\"Night Owl\",\"stars\":5,\"top\":5,\"right\":9,\"bottom\":10,\"left\":4,\"type\":null}]","first":"me","clock":"3d"},"seats":[{"name":"Ada","person":{"id":12,"name":"Ada","epoch":1,"node":"c3fefee8"}},{}],"score":{},"round":{},"talk":{},"bot_seed":"4a1d13dbf9686bb53ad67e4eaa949e1b000381bd17b94ad5f8b6c86f03cd1ccc","last_ids":[1,0],"heard":[0,0],"expires_at":1798815584.9790273}]');
INSERT INTO "events" VALUES('MVRG79D6',1,0,1798210785.00017,'[{"seats":[{"name":"Ada","person":{"id":12,"name":"Ada","epoch":1,"node":"c3fefee8"}},{"name":"Bob","person":{"id":13,"name":"Bob","epoch":1,"node":"c3fefee8"}}],"round":{"number":1,"seal":{"terms":{"rules":[],"deck_rule":"standard","first":"me","clock":"3d","cheats":true,"hack":false},"terms_hash":"6f5b16c97427a2cc94bcabb790e712c444416651633ef3c27415fb69db0952de","commitment":"5d2d2f1ac1a1337e603c6429cca5a560c77aa4ee77b5585ca7dade0db9658245","seed":"924d882ee29d79328e799ebfe93122d14da48d8067d656d5dc37b5a0874b0ac3","key":"cfa0dafc4e7f18b8d8a5feb38863a14e936dde47f28da000da3fe42fbca0a89f"},"lineup":[{"name":"Ada","seat":0},{"name":"Bob","seat":1}],"position":[[[],[["Night Owl",5,[5,9,10,4],""],["Fog Heron",3,[6,6,2,5],""],["Moss Ox",3,[5,4,3,8],""],["Tin Beetle",3,[4,5,7,3],""],["Salt Crab",3,[7,2,6,4],"Tide"],["Tin Beetle",3,[4,5,7,3],""],["Moss Ox",3,[5,4,3,8],""],["Kiln Toad",3,[2,7,4,6],"Ember"],["Fog Heron",3,[6,6,2,5],""],["Night Owl",5,[5,9,10,4],""]],[],"XXXXXOOOOO",[-1,-1,-1,-1,-1,-1,-1,-1,-1],".........",[0,0],1,null,null,"standard",[["Tide","14231253263726448385"],["Ember","1241323652327465a648"],["","366253457335438559a4"]]],false,null,0,0],"chance":[["deck-X",5,0],["deck-X",4,3],["deck-X",3,1],["deck-X",2,1],["deck-X",2,1],["deck-X",5,4],["deck-X",4,2],["deck-X",3,1],["deck-X",2,1],["deck-X",1,0],["deck-O",5,2],["deck-O",4,2],["deck-O",3,2],["deck-O",2,1],["deck-O",2,1],["deck-O",5,1],["deck-O",4,1],["deck-O",3,1],["deck-O",2,0],["deck-O",1,0]],"clocks":[[259200,259200],1798210784.9992366]},"talk":{"count":5,"notes":[{"n":1,"text":"Bob sits down opposite Ada."},{"n":2,"text":"Cheats are on, until either of you switches them off.","to":3},{"n":3,"text":"Game 1. Score: Ada 0, Bob 0, draws 0. Ada plays X."},{"n":4,"text":"You get a random deck. Between games, you can build your own.","to":1},{"n":5,"text":"You get a random deck. Between games, you can build your own.","to":2}]},"stage":"playing","seq":1,"last_ids":[1,1],"heard":[0,0]},{}]');
INSERT INTO "events" VALUES('MVRG79D6',2,0,1.7982107850276062488e+09,'[{"talk":{"count":6,"notes":[{"n":6,"text":"Ada plays Night Owl (5 9 A 4) at 1,1.","cue":{"ms":200,"effect":"pulse","waves":[["1,1"]],"board":{"rows":["X..","...","..."],"style":"cards","last":["1,1"],"marks":[{"at":"1,1","card":{"name":"Night Owl","stars":5,"values":["5","9","A","4"],"owner":"X","drawing":{"shapes":[{"path":"M50 22l7 12 13-4-4 13 12 7-12 7 4 13-13-4-7 12-7-12-13 4 4-13-12-7 12-7-4-13 13 4z","fill":"#f5c542","opacity":0.55},{"path":"M35 46l-2-17 13 9M65 46l2-17-13 9","fill":"#ae26d9","stroke":"#2b2f3a","width":1.5},{"path":"M50 37c23 0 23 32 0 32s-23-32 0-32","fill":"#a15be2","stroke":"#2b2f3a","width":1.5},{"path":"M42 50h.1M58 50h.1","stroke":"#ffffff","width":8},{"path":"M42 50h.1M58 50h.1","stroke":"#2b2f3a","width":3.5},{"path":"M45 59q5 5 10 0M39 42l7 3M61 42l-7 3","stroke":"#2b2f3a","width":1.5},{"path":"M42 38l-1-10 5 4 4-7 4 7 5-4-1 10z","fill":"#ffd23f","stroke":"#2b2f3a","width":1.5}]}}}]},"sound":[{"hz":900,"ms":40,"wave":"noise"},{"hz":180,"ms":60,"to_hz":120}]}}]},"seq":2,"last_ids":[4,1]},{"position":[[[],[["Night Owl",5,[5,9,10,4],""],["Fog Heron",3,[6,6,2,5],""],["Moss Ox",3,[5,4,3,8],""],["Tin Beetle",3,[4,5,7,3],""],["Salt Crab",3,[7,2,6,4],"Tide"],["Tin Beetle",3,[4,5,7,3],""],["Moss Ox",3,[5,4,3,8],""],["Kiln Toad",3,[2,7,4,6],"Ember"],["Fog Heron",3,[6,6,2,5],""],["Night Owl",5,[5,9,10,4],""]],[],"XXXXXOOOOO",[0,-1,-1,-1,-1,-1,-1,-1,-1],"X........",[0,0],1,null,0,"standard",[["Tide","14231253263726448385"],["Ember","1241323652327465a648"],["","366253457335438559a4"]]],false,null,0,0],"moves":[[1,0,"1@1,1",true,null,null,"Night Owl at 1,1"]],"cues_until":1798210785.2268205,"clocks":[[259200,259200],1798210785.0268204]}]');
INSERT INTO "events" VALUES('MVRG79D6',3,0,1.79821078504767203334e+09,'[{"talk":{"count":7,"notes":[{"n":7,"text":"Bob plays Tin Beetle (4 5 7 3) at 1,2.","cue":{"ms":200,"effect":"pulse","waves":[["1,2"]],"board":{"rows":["XO.","...","..."],"style":"cards","last":["1,2"],"marks":[{"at":"1,1","card":{"name":"Night Owl","stars":5,"values":["5","9","A","4"],"owner":"X","drawing":{"shapes":[{"path":"M50 22l7 12 13-4-4 13 12 7-12 7 4 13-13-4-7 12-7-12-13 4 4-13-12-7 12-7-4-13 13 4z","fill":"#f5c542","opacity":0.55},{"path":"M35 46l-2-17 13 9M65 46l2-17-13 9","fill":"#ae26d9","stroke":"#2b2f3a","width":1.5},{"path":"M50 37c23 0 23 32 0 32s-23-32 0-32","fill":"#a15be2","stroke":"#2b2f3a","width":1.5},{"path":"M42 50h.1M58 50h.1","stroke":"#ffffff","width":8},{"path":"M42 50h.1M58 50h.1","stroke":"#2b2f3a","width":3.5},{"path":"M45 59q5 5 10 0M39 42l7 3M61 42l-7 3","stroke":"#2b2f3a","width":1.5},{"path":"M42 38l-1-10 5 4 4-7 4 7 5-4-1 10z","fill":"#ffd23f","stroke":"#2b2f3a","width":1.5}]}}},{"at":"1,2","card":{"name":"Tin Beetle","stars":3,"values":["4","5","7","3"],"owner":"O","drawing":{"shapes":[{"path":"M38 44q-12-4-9-16 4 8 14 10M62 44q12-4 9-16-4 8-14 10","fill":"#bc38c7","stroke":"#2b2f3a","width":1.5},{"path":"M34 69V54c0-23 32-23 32 0v15l-6-4-5 4-5-4-5 4-5-4z","fill":"#b461d3","stroke":"#2b2f3a","width":1.5},{"path":"M50 48h.1","stroke":"#ffffff","width":13},{"path":"M50 48h.1","stroke":"#2b2f3a","width":5},{"path":"M45 62q5-4 10 0","stroke":"#2b2f3a","width":1.5}]}}}]},"sound":[{"hz":900,"ms":40,"wave":"noise"},{"hz":180,"ms":60,"to_hz":120}]}}]},"seq":3,"last_ids":[4,3]},{"position":[[[],[["Night Owl",5,[5,9,10,4],""],["Fog Heron",3,[6,6,2,5],""],["Moss Ox",3,[5,4,3,8],""],["Tin Beetle",3,[4,5,7,3],""],["Salt Crab",3,[7,2,6,4],"Tide"],["Tin Beetle",3,[4,5,7,3],""],["Moss Ox",3,[5,4,3,8],""],["Kiln Toad",3,[2,7,4,6],"Ember"],["Fog Heron",3,[6,6,2,5],""],["Night Owl",5,[5,9,10,4],""]],[],"XXXXXOOOOO",[0,5,-1,-1,-1,-1,-1,-1,-1],"XO.......",[0,0],1,null,1,"standard",[["Tide","14231253263726448385"],["Ember","1241323652327465a648"],["","366253457335438559a4"]]],false,null,0,0],"moves":[[2,1,"1@1,2",true,null,null,"Tin Beetle at 1,2"]],"cues_until":1798210785.4268205,"clocks":[[259200,259200],1798210785.0429618]}]');
INSERT INTO "events" VALUES('MVRG79D6',4,0,1.79821078505520343775e+09,'[{"talk":{"count":8,"notes":[{"n":8,"text":"Ada plays Fog Heron (6 6 2 5) at 1,3.","cue":{"ms":200,"effect":"pulse","waves":[["1,3"]],"board":{"rows":["XOX","...","..."],"style":"cards","last":["1,3"],"marks":[{"at":"1,1","card":{"name":"Night Owl","stars":5,"values":["5","9","A","4"],"owner":"X","drawing":{"shapes":[{"path":"M50 22l7 12 13-4-4 13 12 7-12 7 4 13-13-4-7 12-7-12-13 4 4-13-12-7 12-7-4-13 13 4z","fill":"#f5c542","opacity":0.55},{"path":"M35 46l-2-17 13 9M65 46l2-17-13 9","fill":"#ae26d9","stroke":"#2b2f3a","width":1.5},{"path":"M50 37c23 0 23 32 0 32s-23-32 0-32","fill":"#a15be2","stroke":"#2b2f3a","width":1.5},{"path":"M42 50h.1M58 50h.1","stroke":"#ffffff","width":8},{"path":"M42 50h.1M58 50h.1","stroke":"#2b2f3a","width":3.5},{"path":"M45 59q5 5 10 0M39 42l7 3M61 42l-7 3","stroke":"#2b2f3a","width":1.5},{"path":"M42 38l-1-10 5 4 4-7 4 7 5-4-1 10z","fill":"#ffd23f","stroke":"#2b2f3a","width":1.5}]}}},{"at":"1,2","card":{"name":"Tin Beetle","stars":3,"values":["4","5","7","3"],"owner":"O","drawing":{"shapes":[{"path":"M38 44q-12-4-9-16 4 8 14 10M62 44q12-4 9-16-4 8-14 10","fill":"#bc38c7","stroke":"#2b2f3a","width":1.5},{"path":"M34 69V54c0-23 32-23 32 0v15l-6-4-5 4-5-4-5 4-5-4z","fill":"#b461d3","stroke":"#2b2f3a","width":1.5},{"path":"M50 48h.1","stroke":"#ffffff","width":13},{"path":"M50 48h.1","stroke":"#2b2f3a","width":5},{"path":"M45 62q5-4 10 0","stroke":"#2b2f3a","width":1.5}]}}},{"at":"1,3","card":{"name":"Fog Heron","stars":3,"values":["6","6","2","5"],"owner":"X","drawing":{"shapes":[{"path":"M36 44l-9 1 6 6-7 6 9 3M64 44l9 1-6 6 7 6-9 3","fill":"#94c738","stroke":"#2b2f3a","width":1.5},{"path":"M50 35q16 6 19 26 0 8-19 8t-19-8q3-20 19-26","fill":"#dbd881","stroke":"#2b2f3a","width":1.5},{"path":"M45 48h.1M55 48h.1","stroke":"#ffffff","width":8},{"path":"M45 48h.1M55 48h.1","stroke":"#2b2f3a","width":3.5},{"path":"M45 59q5 5 10 0","stroke":"#2b2f3a","width":1.5}]}}}]},"sound":[{"hz":900,"ms":40,"wave":"noise"},{"hz":180,"ms":60,"to_hz":120}]}}]},"seq":4,"last_ids":[9,3]},{"position":[[[],[["Night Owl",5,[5,9,10,4],""],["Fog Heron",3,[6,6,2,5],""],["Moss Ox",3,[5,4,3,8],""],["Tin Beetle",3,[4,5,7,3],""],["Salt Crab",3,[7,2,6,4],"Tide"],["Tin Beetle",3,[4,5,7,3],""],["Moss Ox",3,[5,4,3,8],""],["Kiln Toad",3,[2,7,4,6],"Ember"],["Fog Heron",3,[6,6,2,5],""],["Night Owl",5,[5,9,10,4],""]],[],"XXXXXOOOOO",[0,5,1,-1,-1,-1,-1,-1,-1],"XOX......",[0,0],1,null,2,"standard",[["Tide","14231253263726448385"],["Ember","1241323652327465a648"],["","366253457335438559a4"]]],false,null,0,0],"moves":[[3,0,"2@1,3",true,null,null,"Fog Heron at 1,3"]],"cues_until":1798210785.6268206,"clocks":[[259200,259200],1798210785.0504768]}]');
INSERT INTO "events" VALUES('MVRG79D6',5,0,1.79821078506327676777e+09,'[{"talk":{"count":9,"chat":[{"n":9,"text":"à toi","to":3,"speaker":0,"by":"Ada"}]},"last_ids":[11,3],"heard":[9,0]},{}]');
INSERT INTO "events" VALUES('NCDJXYQM',0,1,1.79821078508027601241e+09,'[{"code":"NCDJXYQM","spec":{"game":"classic","options":{},"first":"me"},"seats":[{"name":"Ada","person":{"id":14,"name":"Ada","epoch":1,"node":"c3fefee8"}},{"name":"Yacine","bot":"amateur"}],"score":{},"round":{"number":1,"seal":{"terms":{"first":"me","clock":"none","cheats":true,"hack":false},"terms_hash":"7b9709fca451e0aef9ecbe0f75d2c4a409975f0ae711dc76605f63b8d2d359e7","commitment":"97dd2a2cbe46fa59edada31726888bf6dd9c7e56ef2488bb6a0d9ea306e62dc3","seed":"c6c1b65921b16c085555a228e3c9244284fbdbf930fd0ea29406320fd067a0fc","key":"41ae524b82cb0b3018e74a944caca73de7abd8c908c5b5764ff7c623cfded099"},"lineup":[{"name":"Ada","seat":0},{"name":"Yacine","bot":"amateur","seat":1}],"position":[[".........","X",1,null],false,null,0,0]},"talk":{"count":2,"notes":[{"n":1,"text":"Game 1. Score: Ada 0, Yacine 0, draws 0. Ada plays X."}],"chat":[{"n":2,"text":"Ada, my friend. No theory today, only instinct.","to":3,"speaker":1,"by":"Yacine"}]},"bot_seed":"e0eddfacef60b58d02c55ba78ea26b5a2f953b75b1a641e617bef7fda6bb3f0a","stage":"playing","seq":1,"last_ids":[1,0],"heard":[0,0],"expires_at":1798815585.0756075}]');
INSERT INTO "events" VALUES('NCDJXYQM',1,0,1.79821078508233046528e+09,'[{"seq":2,"last_ids":[2,0],"heard":[2,0]},{"position":[["....X....","O",2,4],false,null,0,0],"moves":[[1,0,"2,2",false,null,null,null]],"bot_due":1798210785.0778}]');
INSERT INTO "events" VALUES('NCDJXYQM',2,0,1.79821078508493804935e+09,'[{"seq":3},{"position":[["....X..O.","X",3,7],false,null,0,0],"moves":[[2,1,"3,2",false,null,null,null]],"bot_due":null}]');
INSERT INTO "events" VALUES('NCDJXYQM',3,0,1.79821078508634972568e+09,'[{"round":{"number":1,"seal":{"terms":{"first":"me","clock":"none","cheats":true,"hack":false},"terms_hash":"7b9709fca451e0aef9ecbe0f75d2c4a409975f0ae711dc76605f63b8d2d359e7","commitment":"97dd2a2cbe46fa59edada31726888bf6dd9c7e56ef2488bb6a0d9ea306e62dc3","seed":"c6c1b65921b16c085555a228e3c9244284fbdbf930fd0ea29406320fd067a0fc","key":"41ae524b82cb0b3018e74a944caca73de7abd8c908c5b5764ff7c623cfded099"},"lineup":[{"name":"Ada","seat":0},{"name":"Yacine","bot":"amateur","seat":1}],"position":[[".........","X",1,null],false,null,0,0],"undone":1,"assisted":true,"used":{}},"talk":{"count":4,"notes":[{"n":3,"text":"Ada takes a move back."},{"n":4,"text":"This game is now assisted, and counts in no progress."}]},"seq":4,"last_ids":[3,0]},{}]');
INSERT INTO "events" VALUES('NCDJXYQM',4,0,1.7982107851672844887e+09,'[{"talk":{"count":5,"notes":[{"n":5,"text":"Hint: 3,3.","to":1}]},"last_ids":[4,0]},{"hint":[4,0,"3,3"]}]');
INSERT INTO "events" VALUES('XX9TT3MD',0,1,1.79821078518190312391e+09,'[{"code":"XX9TT3MD","spec":{"game":"classic","options":{},"one_screen":"Bob"},"seats":[{"name":"Ada","person":{"id":15,"name":"Ada","epoch":1,"node":"c3fefee8"}},{"name":"Bob","person":{"id":15,"name":"Ada","epoch":1,"node":"c3fefee8"}}],"score":{},"round":{"number":1,"seal":{"terms":{"first":"toss","clock":"none","cheats":true,"hack":false},"terms_hash":"f01ea6acd7fa0629b8df338ea83b6f5c6d32b62265a214d61bbf7ae44ab522aa","commitment":"4f4fc022fb36fd1a515a99948dd895e2fa1405d22de0749513a635f770382b9f","seed":"34f286394e7949c19d445e5349b89dcdaa302756dfea1a2e169a8344e0c10079","key":"e60bd4b28ad19ef11c97d13e9b9d88250512a9187531ee05a5049dc3530e1198"},"lineup":[{"name":"Bob","seat":1},{"name":"Ada","seat":0}],"x_seat":1,"position":[[".........","X",1,null],false,null,0,0],"chance":[["toss",100,4]]},"talk":{"count":1,"notes":[{"n":1,"text":"Game 1. Score: Ada 0, Bob 0, draws 0. Bob wins the toss and plays X."}]},"bot_seed":"aef647649ff9a174018505098e7406d5778cd43758077d4c073a7dec07e41394","stage":"playing","seq":1,"last_ids":[1,0],"heard":[0,0],"expires_at":1798815585.1772008,"holder":1}]');
INSERT INTO "events" VALUES('XX9TT3MD',1,0,1.79821078518523883816e+09,'[{"seq":2,"last_ids":[2,2],"holder":0},{"position":[["....X....","O",2,4],false,null,0,0],"moves":[[1,1,"2,2",false,null,null,null]]}]');
INSERT INTO "events" VALUES('P3FRYTED',0,1,1.79821078520263624191e+09,'[{"code":"P3FRYTED","spec":{"game":"classic","options":{},"cheats":false,"hack":false,"aids":false,"kind":"exercise","start":{"state":["O...XO..X","X",5,5],"side":"X","version":1},"exercise":{"name":"18988bfb493a","source":"shipped","turns":2,"line":[["3,1"],["1,3"],["3,2"]],"grade":1}},"seats":[{"name":"Ada","person":{"id":16,"name":"Ada","epoch":1,"node":"c3fefee8"}},{"name":"Coach","bot":"legend"}],"score":{},"round":{"number":1,"seal":{"terms":{"first":"me","clock":"none","cheats":false,"hack":false,"start":"18988bfb493a55faca51296108c65aa2eaf1dc20e4e1fe621f2e328c433d9a4f"},"terms_hash":"7564e8ddbf654b6e47551dda23208a5e29800aaae37314a68f629c1634a492b1","commitment":"9c349d00c24d9c4ead5325c607b51007b025bd9d663e96c8abd56c3ce0e9cb97","seed":"559d9ba4002238dbd3bbf0f5f9285781abe3d857693c82beb848e08b8c3a9187","key":"5551f37a430e876ac89e4e0e3fcd679b79c26586e3e8c5418a2dfb0667580f09"},"lineup":[{"name":"Ada","seat":0},{"name":"Coach","bot":"legend","seat":1}],"position":[["O...XO..X","X",5,5],false,null,0,0]},"talk":{},"bot_seed":"b40d85700dba9f3676b9764616dbdae2b67ef40d48a8330336bdd9cbf8f0992b","stage":"playing","seq":1,"last_ids":[1,0],"heard":[0,0],"expires_at":1798815585.1964974}]');
INSERT INTO "events" VALUES('RDR3JGYP',0,1,1.798210785217338562e+09,'[{"code":"RDR3JGYP","spec":{"game":"classic","options":{},"cheats":false,"hack":false,"aids":false,"kind":"exercise","start":{"state":["XX.OO....","X",5,null],"side":"X","version":1},"exercise":{"name":"line","source":"lesson","turns":1,"line":[["1,3"]],"grade":0}},"seats":[{"name":"Ada","person":{"id":17,"name":"Ada","epoch":1,"node":"c3fefee8"}},{"name":"Coach","bot":"beginner"}],"score":{},"round":{"number":1,"seal":{"terms":{"first":"me","clock":"none","cheats":false,"hack":false,"start":"0756a85d97193b17ea2afb28663262be7294a10b4f0d691a252ae63acd86d8e7"},"terms_hash":"b4cb63a42ad8d7ea901c93a91f8a11042fbb72ed98652589d62a5212031d3b10","commitment":"85f6c33773545d8639d6c3f4e6524689b93c1f9de61fb85e9ac90418c35840b7","seed":"a8bde631ca2ee1823a612866335c582cef7563f06ec3807747b04309f91094d4","key":"df0f051318c75c974c7802020ebf520d7e2ba94ad68dffbf3eba132ecb3e64b4"},"lineup":[{"name":"Ada","seat":0},{"name":"Coach","bot":"beginner","seat":1}],"position":[["XX.OO....","X",5,null],false,null,0,0]},"talk":{},"bot_seed":"75cd370b795ab33ee7aab2287d854ccf69eb01e413bf8c90fbb88ea2c91f6d85","stage":"playing","seq":1,"last_ids":[1,0],"heard":[0,0],"expires_at":1798815585.2126439}]');
INSERT INTO "events" VALUES('3TGM7E84',0,1,1.79821078557686448102e+09,'[{"code":"3TGM7E84","spec":{"game":"classic","options":{},"first":"me","clock":"none","cheats":false,"hack":false,"listed":true,"aids":false,"binding":true,"forfeit_seconds":180,"kind":"tournament","ref":"6GEFRAXJ"},"seats":[{"name":"Di","person":{"id":18,"name":"Di","epoch":1},"away":true,"stepped_away":true,"called":true},{"name":"Ed","person":{"id":19,"name":"Ed","epoch":1},"away":true,"stepped_away":true,"called":true}],"score":{},"round":{},"talk":{},"bot_seed":"e174b278b763f0bef062a79ee635b4da4b5e4600f47ff7d16353a8718da41015","last_ids":[0,0],"heard":[0,0],"expires_at":1798815585.576199,"forfeit_at":1798210965.576199}]');
INSERT INTO "events" VALUES('3TGM7E84',1,0,1.79821078558873844151e+09,'[{"seats":[{"name":"Di","person":{"id":18,"name":"Di","epoch":1},"away":true,"stepped_away":true,"called":true},{"name":"Ed","person":{"id":19,"name":"Ed","epoch":1,"node":"c3fefee8"}}]},{}]');
INSERT INTO "events" VALUES('3TGM7E84',2,0,1.79821078560477304458e+09,'[{"seats":[{"name":"Di","person":{"id":18,"name":"Di","epoch":1,"node":"c3fefee8"}},{"name":"Ed","person":{"id":19,"name":"Ed","epoch":1,"node":"c3fefee8"}}],"round":{"number":1,"seal":{"terms":{"first":"me","clock":"none","cheats":false,"hack":false},"terms_hash":"fc7c2238e72e6feb06325c6e1b07a96c1b48b3688edee0ee6a670e0cb7faa583","commitment":"f5370a5f4c24e9e2a23db927b5f934ad2bf2b259fee47d5c33bc504415919bc1","seed":"f380fcdffeb7a71a811b42f6e51d42fd625b3893c8ab292c01e819ee9105a664","key":"2019e0d1abc62748191209d37322e9f17603ce74a36b5c44058c12dae53270da"},"lineup":[{"name":"Di","seat":0},{"name":"Ed","seat":1}],"position":[[".........","X",1,null],false,null,0,0]},"talk":{"count":1,"notes":[{"n":1,"text":"Game 1. Score: Di 0, Ed 0, draws 0. Di plays X."}]},"stage":"playing","seq":1,"forfeit_at":1798210965.6039758},{}]');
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
INSERT INTO "exercises" VALUES(16,'classic','18988bfb493a',1,1,1.79821078520491337776e+09,0,NULL,NULL);
INSERT INTO "exercises" VALUES(17,'classic','line',0,1,1.79821078521883535384e+09,0,NULL,NULL);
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
INSERT INTO "games" VALUES('HQRH8G6Q',1,7,'classic',1.79821078438298940661e+09,'Rated Ada','Rated Bob',1,'three in a row','{"format":1,"game":"classic","rules_version":1,"options":{"first":"toss","clock":"none","cheats":false,"hack":false},"players":{"X":{"name":"Rated Bob","seat":1},"O":{"name":"Rated Ada","seat":0}},"actions":["1,1","2,1","1,2","2,2","1,3"],"result":{"winner":"X","reason":"three in a row"},"chance":[["toss",100,13]],"proof":{"version":1,"commitment":"f9ba6cb35ba86ac15851d52d87d63f3c8499a9a48a8c8031a1e5ec1b2019f34a","seed":"b2e8b01c6637a5e0cc48bd04620472ba793651d4e772ce1154b1070584b617a3","entropy":["",""],"key":"58ef11f636bca26670ac9046c5ee1ec66b4074215815e21b98038a399ca00f37"}}',NULL,0);
INSERT INTO "games" VALUES('Q97E44J7',1,8,'classic',1.79821078455482673643e+09,'Cy','Clément',1,'three in a row','{"format":1,"game":"classic","rules_version":1,"options":{"first":"toss","clock":"none","cheats":true,"hack":false},"players":{"X":{"name":"Cy","seat":0},"O":{"name":"Clément","bot":"beginner","seat":1}},"actions":["1,3","1,2","3,1","2,2","1,1","2,1","3,2","2,3"],"result":{"winner":"O","reason":"three in a row"},"chance":[["toss",100,43]],"proof":{"version":1,"commitment":"6004e042476adc094e986dd0c4e9812d95df328d56c40e0ed5e83b827aadf3d7","seed":"f62bc603fe1ccfa2118d7c354d0d5c022fda44429d6f8ae43346e61fb6100f41","entropy":["",""],"key":"4b2de36e6497fbcdc0a6cd630b2e32b37f2360c131a8af513a9dc30ead0bf98d"}}',NULL,0);
INSERT INTO "games" VALUES('D7N4ETHD',1,9,'classic',1.7982107846311032772e+09,'Cy','Sparky',0,'three in a row','{"format":1,"game":"classic","rules_version":1,"options":{"first":"toss","clock":"none","cheats":true,"hack":false},"players":{"X":{"name":"Cy","seat":0},"O":{"name":"Sparky","bot":"amateur","seat":1,"strength":2.0}},"actions":["1,3","3,1","2,3","2,2","1,1","2,1","3,2","3,3","1,2"],"result":{"winner":"X","reason":"three in a row"},"chance":[["toss",100,94]],"proof":{"version":1,"commitment":"ca636879249b1b5c13f09bbb7e734aad4ecf09aa6188dbb1a700a0dc99608b24","seed":"7cb16b6be68b97737fdef6551c707ee4a4f4c42d33daaa442ace4ac7ee53f728","entropy":["",""],"key":"27ba53dcf972da636eb7fc0910f8aa2779dee6b9c87f8c53beb2bde965b4db3a"}}',NULL,0);
CREATE TABLE nodes (
	id TEXT NOT NULL, 
	beat_at DOUBLE NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "nodes" VALUES('c3fefee8',1.79821078530155396466e+09);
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
INSERT INTO "opponents" VALUES(1,2,0,0,1,1.79821078438298940661e+09,'classic','{"game":"classic","options":{},"rated":true}');
INSERT INTO "opponents" VALUES(2,1,1,0,0,1.79821078438298940661e+09,'classic','{"game":"classic","options":{},"rated":true}');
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
	program BOOLEAN DEFAULT 0 NOT NULL, 
	challengers TEXT, 
	alerted_at DOUBLE, 
	client TEXT, 
	attempt BIGINT, 
	UNIQUE (token_hash)
);
INSERT INTO "players" VALUES(1,'c44c0b1bf3f44f495f4472b72f1b37c2e297cb8f08c1236f7df2c34fbb061a4d','Rated Ada',1,5,NULL,'{}','{}',NULL,'127.0.0.1',0,'',1.79821078427189373974e+09,1.7982107844039142132e+09,'ratedada','c3fefee8',1,0,NULL,1.79821078433302283285e+09,NULL,NULL);
INSERT INTO "players" VALUES(2,'295464ba5ca04c0d75e9ca1624c41ce60f737c9e742b14e3f70fa0a44497f5fd','Rated Bob',1,5,NULL,'{}','{}',NULL,'127.0.0.1',0,'',1.79821078429374933238e+09,1.79821078442048048976e+09,'ratedbob','c3fefee8',0,0,NULL,1.79821078442048048976e+09,NULL,NULL);
INSERT INTO "players" VALUES(3,'f16fa0b51eb753a3e68873f154d73521640792322d4475358a65f7b9a4518080','Cy',1,14,NULL,'{"step":1}','{}','{"options":{"gomoku":{"size":"13"}}}','127.0.0.1',0,'',1.79821078443385910989e+09,1.79821078463593935969e+09,'cy','c3fefee8',0,0,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(4,'d050805155b05554767fb929c119862bd58bf7ca13051d37bdce8b178f544282','Ada',1,0,'4NBDA4KR','','{}',NULL,'127.0.0.1',0,'',1.79821078468834424021e+09,NULL,'ada','c3fefee8',0,0,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(5,'28dbca8a8389e695551da69330f353c8e5a595a92147cb01a9b1b5f964b56b5f','Bob',1,0,'4NBDA4KR','','{}',NULL,'127.0.0.1',0,'',1.79821078470014548305e+09,NULL,'bob','c3fefee8',0,0,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(6,'86eb6423441ef5ab7e1fba2a8a2b00d2aae3c8e694c30e761b371e003f47b254','Ada',1,0,'M98TFHF7','','{}',NULL,'127.0.0.1',0,'',1.79821078475265669826e+09,NULL,'ada','c3fefee8',0,0,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(7,'2768101e812baca284fae21616dc228d7d751dc5389d23fa16385184a5574cf0','Bob',1,0,'M98TFHF7','','{}',NULL,'127.0.0.1',0,'',1.79821078476439619067e+09,NULL,'bob','c3fefee8',0,0,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(8,'f0fe8cb759bbf0d5d2b057defc4e5b3ef4e887de72b53957f486933b1671f627','Ada',1,0,'8EDVBJ8M','','{}',NULL,'127.0.0.1',0,'',1.79821078483034968377e+09,NULL,'ada','c3fefee8',0,0,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(9,'233492422086f3fe7cfe1b5261eb215aa4436fd271412378751da23f77e3bb93','Bob',1,0,'8EDVBJ8M','','{}',NULL,'127.0.0.1',0,'',1.79821078484192204477e+09,NULL,'bob','c3fefee8',0,0,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(10,'d57ae5127d12362fbf95a631d746b1334427ad0eba93594605b6cb2bffc86a45','Ada',1,0,'YFFH3EPP','','{}',NULL,'127.0.0.1',0,'',1.79821078492127633093e+09,NULL,'ada','c3fefee8',0,0,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(11,'6f8575386cac3b1509be61f47ed9cdfff78b47d92fd1bad2dab2c70b16cdb9fc','Bob',1,0,'YFFH3EPP','','{}',NULL,'127.0.0.1',0,'',1.79821078492498135563e+09,NULL,'bob','c3fefee8',0,0,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(12,'a6c4b081f4d0f62b646ec7eeece96a8457f5c361072523dec8019f01295d3124','Ada',1,0,'MVRG79D6','','{}',NULL,'127.0.0.1',0,'',1.79821078496665692327e+09,NULL,'ada','c3fefee8',0,0,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(13,'f7fcae8515d599052678d5e5a61043d355c0a574087ca88fc7831f4becbfd1a5','Bob',1,0,'MVRG79D6','','{}',NULL,'127.0.0.1',0,'',1.79821078497261118886e+09,NULL,'bob','c3fefee8',0,0,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(14,'8a8b309af977c695e5acd23d80a412c50b358e8138bba49fb5e41af09dcd0b31','Ada',1,0,'NCDJXYQM','','{}',NULL,'127.0.0.1',0,'',1.79821078507707738875e+09,NULL,'ada','c3fefee8',0,0,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(15,'61628c61712df1c3d6f2583f6319068bf7e2afa69ace048a607a376305295dbd','Ada',1,1,'XX9TT3MD','','{}','{"partner":"Bob"}','127.0.0.1',0,'',1.79821078517886233328e+09,NULL,'ada','c3fefee8',0,0,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(16,'016da3a7b736c90d0bf8c360f6130a3c84a3fa62adb22c617e9307881045b5e6','Ada',1,1,'P3FRYTED','','{}','{"exercise_table":"P3FRYTED"}','127.0.0.1',0,'',1.79821078519059610371e+09,NULL,'ada','c3fefee8',0,0,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(17,'d8d0572399b27c2a0cfc096b5290cf614c39585fb62f628c6d43f5cbf945d913','Ada',1,1,'RDR3JGYP','','{}','{"exercise_table":"RDR3JGYP"}','127.0.0.1',0,'',1798210785.21318,NULL,'ada','c3fefee8',0,0,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(18,'b474f292b03fb7b093963b628da9a5c333f04a18ed0c52770211f79dcaf5e4bd','Di',1,3,'3TGM7E84','{}','{}',NULL,'127.0.0.1',0,'',1.79821078522508120533e+09,1.79821078557735943796e+09,'dl','c3fefee8',0,0,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(19,'996e3a31564949714496607144b89e685f7d11a9d2a7a91ac55e5868cea8a9db','Ed',1,1,'3TGM7E84','{}','{}',NULL,'127.0.0.1',0,'',1.79821078522778558727e+09,1.79821078557753157621e+09,'ed','c3fefee8',0,0,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(20,'13290af885e732956aca25edfdc340578d5409a7891ab473fb7c80e5b7bfad41','Flo',1,1,NULL,'{"page":"/t/6GEFRAXJ"}','{}',NULL,'127.0.0.1',0,'',1.79821078523057389258e+09,NULL,'flo','c3fefee8',0,0,NULL,NULL,NULL,NULL);
CREATE TABLE rated_pairs (
	low BIGINT NOT NULL, 
	high BIGINT NOT NULL, 
	game TEXT NOT NULL, 
	counted INTEGER NOT NULL, 
	since DOUBLE NOT NULL, 
	PRIMARY KEY (low, high, game)
);
INSERT INTO "rated_pairs" VALUES(1,2,'classic',1,1.79821078438672065733e+09);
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
INSERT INTO "ratings" VALUES(1,'classic',2.23646105068595026912e+01,8.06590141354368,895,1,1);
INSERT INTO "ratings" VALUES(2,'classic',2.76353894931404973087e+01,8.06590141354368,1105,1,1);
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
INSERT INTO "seats" VALUES('HQRH8G6Q',0,1,'left');
INSERT INTO "seats" VALUES('HQRH8G6Q',1,2,'left');
INSERT INTO "seats" VALUES('Q97E44J7',0,3,'left');
INSERT INTO "seats" VALUES('D7N4ETHD',0,3,'left');
INSERT INTO "seats" VALUES('4NBDA4KR',0,4,'here');
INSERT INTO "seats" VALUES('4NBDA4KR',1,5,'here');
INSERT INTO "seats" VALUES('M98TFHF7',0,6,'here');
INSERT INTO "seats" VALUES('M98TFHF7',1,7,'here');
INSERT INTO "seats" VALUES('8EDVBJ8M',0,8,'here');
INSERT INTO "seats" VALUES('8EDVBJ8M',1,9,'here');
INSERT INTO "seats" VALUES('YFFH3EPP',0,10,'here');
INSERT INTO "seats" VALUES('YFFH3EPP',1,11,'here');
INSERT INTO "seats" VALUES('MVRG79D6',0,12,'here');
INSERT INTO "seats" VALUES('MVRG79D6',1,13,'here');
INSERT INTO "seats" VALUES('NCDJXYQM',0,14,'here');
INSERT INTO "seats" VALUES('XX9TT3MD',0,15,'here');
INSERT INTO "seats" VALUES('P3FRYTED',0,16,'here');
INSERT INTO "seats" VALUES('RDR3JGYP',0,17,'here');
INSERT INTO "seats" VALUES('3TGM7E84',0,18,'here');
INSERT INTO "seats" VALUES('3TGM7E84',1,19,'here');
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
INSERT INTO "sparring" VALUES(3,'classic',2.6,1);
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
INSERT INTO "tables" VALUES('HQRH8G6Q','classic','closed',0,'c3fefee8','Rated Ada v Rated Bob',NULL,NULL,1.79821078434078073502e+09,1.79821078440007853507e+09);
INSERT INTO "tables" VALUES('Q97E44J7','classic','closed',0,'c3fefee8','Cy v Clément',NULL,NULL,1.79821078449647521967e+09,1.79821078456019401554e+09);
INSERT INTO "tables" VALUES('D7N4ETHD','classic','closed',0,'c3fefee8','Cy v Sparky',NULL,NULL,1.79821078460040354729e+09,1.79821078463548445708e+09);
INSERT INTO "tables" VALUES('4NBDA4KR','classic','active',0,'c3fefee8','Ada v Bob',NULL,1.79846998473713850976e+09,1.79821078471191167827e+09,NULL);
INSERT INTO "tables" VALUES('M98TFHF7','party','active',0,'c3fefee8','Ada v Bob',NULL,1.79846998480696964261e+09,1.79821078477272224428e+09,NULL);
INSERT INTO "tables" VALUES('8EDVBJ8M','gomoku','active',0,'c3fefee8','Ada v Bob',NULL,1.79846998490480065348e+09,1.79821078485645246504e+09,NULL);
INSERT INTO "tables" VALUES('YFFH3EPP','tactics','active',0,'c3fefee8','Ada v Bob',NULL,1.79846998494303894049e+09,1.79821078493008041383e+09,NULL);
INSERT INTO "tables" VALUES('MVRG79D6','triad','active',0,'c3fefee8','Ada v Bob',NULL,1.79846998505047678948e+09,1.79821078497958827023e+09,NULL);
INSERT INTO "tables" VALUES('NCDJXYQM','classic','active',0,'c3fefee8','Ada v Yacine',NULL,1.79881558507560753825e+09,1.79821078508027601241e+09,NULL);
INSERT INTO "tables" VALUES('XX9TT3MD','classic','active',0,'c3fefee8','Ada v Bob',NULL,1.79881558517720079419e+09,1.79821078518190312391e+09,NULL);
INSERT INTO "tables" VALUES('P3FRYTED','classic','active',0,'c3fefee8','Ada v Coach',NULL,1.79881558519649744037e+09,1.79821078520263624191e+09,NULL);
INSERT INTO "tables" VALUES('RDR3JGYP','classic','active',0,'c3fefee8','Ada v Coach',NULL,1.79881558521264386181e+09,1.798210785217338562e+09,NULL);
INSERT INTO "tables" VALUES('3TGM7E84','classic','active',1,'c3fefee8','Di v Ed',NULL,1.79821096560397577284e+09,1.79821078557686448102e+09,NULL);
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
INSERT INTO "tallies" VALUES(3,'classic','sparring',1,0,0);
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
INSERT INTO "tournaments" VALUES('6GEFRAXJ',18,'classic','swiss',1,'running',3,6,'{"code":"6GEFRAXJ","organiser":18,"terms":{"game":"classic","options":{},"clock":"none","system":"swiss","rounds":2,"no_show":180,"pause":5,"bot":null,"public":true},"stage":"running","entrants":[{"player":18},{"player":19},{"player":20}],"rounds":[[[18,19,"3TGM7E84",null,false,false],[20,null,null,"x",false,false]]],"seated":1,"news":[{"number":1,"at":1798210785.556633,"text":"You have no opponent in round 1, and get the point.","to":[20]}]}',NULL,1.79821078557953548428e+09,1.79821078523417925837e+09,NULL);
CREATE TABLE uptime (
	id INTEGER NOT NULL, 
	beat_at DOUBLE NOT NULL, 
	lost DOUBLE NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "uptime" VALUES(1,1.79821078556766462321e+09,0.0);
CREATE INDEX ix_players_touched_at ON players (touched_at);
CREATE INDEX ix_players_online ON players (node, hidden, seen_at);
CREATE INDEX ix_players_name_key ON players (name_key);
CREATE INDEX ix_tables_due ON tables (due);
CREATE INDEX ix_tables_closed_at ON tables (closed_at);
CREATE INDEX ix_tables_stage ON tables (stage, public, opened_at);
CREATE INDEX ix_ratings_points ON ratings (game, points);
CREATE INDEX ix_tournaments_organiser ON tournaments (organiser);
CREATE INDEX ix_tournaments_stage ON tournaments (stage);
CREATE INDEX ix_tournaments_changed_at ON tournaments (changed_at);
CREATE INDEX ix_tournaments_closed_at ON tournaments (closed_at);
CREATE INDEX ix_tournaments_due ON tournaments (due);
CREATE INDEX ix_blocks_blocked ON blocks (blocked);
CREATE INDEX ix_challenges_challenged ON challenges (challenged);
CREATE INDEX ix_challenges_due ON challenges (due);
CREATE INDEX ix_challenges_code ON challenges (code);
CREATE INDEX ix_spare_tokens_player ON spare_tokens (player);
CREATE INDEX ix_ssh_keys_player ON ssh_keys (player);
CREATE INDEX ix_seats_player ON seats (player, status);
CREATE INDEX ix_entrants_player ON entrants (player);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('players',20);
COMMIT;
