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
INSERT INTO "challenges" VALUES(1,2,'RW3YR8E8','{"game":"gomoku","options":{"size":15,"k":5,"exact":false,"opening":"free"},"clock":"3d"}','open',0,1.79819323413964200016e+09,1.79879803413964200024e+09);
CREATE TABLE entrants (
	code TEXT NOT NULL, 
	player BIGINT NOT NULL, 
	active BOOLEAN NOT NULL, 
	PRIMARY KEY (code, player), 
	FOREIGN KEY(code) REFERENCES tournaments (code) ON DELETE CASCADE
);
INSERT INTO "entrants" VALUES('XGK4PKXQ',18,1);
INSERT INTO "entrants" VALUES('XGK4PKXQ',19,1);
INSERT INTO "entrants" VALUES('XGK4PKXQ',20,1);
CREATE TABLE events (
	code TEXT NOT NULL, 
	position INTEGER NOT NULL, 
	snapshot BOOLEAN NOT NULL, 
	at DOUBLE NOT NULL, 
	body TEXT NOT NULL, 
	PRIMARY KEY (code, position), 
	FOREIGN KEY(code) REFERENCES tables (code) ON DELETE CASCADE
);
INSERT INTO "events" VALUES('E9TVJKT6',0,1,1.79819323543037557604e+09,'[{"code":"E9TVJKT6","spec":{"game":"classic","options":{},"first":"alternate","rated":true,"reserved":[1,2]},"seats":[{"name":"Rated Ada","person":{"id":1,"name":"Rated Ada","epoch":1},"away":true,"stepped_away":true,"called":true},{"name":"Rated Bob","person":{"id":2,"name":"Rated Bob","epoch":1},"away":true,"stepped_away":true,"called":true}],"score":{},"round":{"number":1,"seal":{"terms":{"first":"toss","clock":"none","cheats":false,"hack":false},"terms_hash":"d560e749133ccaf77d4623f526665cbeb560395ccf42785fd4d1bee28b346598","commitment":"be08b18f5377c322ef1da347c7b04d9194a6639ef452d9473d66d68abf966f68","seed":"584a9db81922556346ffc73a4c3660456202deaa3ba2d5e148a9834d47218e85"},"deadline":1798193236.0401168,"ratings":[["1000?",null],["1000?",null]]},"talk":{},"bot_seed":"8084730c99df36c2006ce1512ec2bca2ac9d8fd3b42e45882e3ab80b67f5ce46","stage":"sealing","last_ids":[0,0],"heard":[0,0],"expires_at":1798798034.0401168}]');
INSERT INTO "events" VALUES('E9TVJKT6',1,0,1.79819323544061875344e+09,'[{"seats":[{"name":"Rated Ada","person":{"id":1,"name":"Rated Ada","epoch":1},"away":true,"stepped_away":true,"called":true},{"name":"Rated Bob","person":{"id":2,"name":"Rated Bob","epoch":1,"node":"b5fb4fab"}}]},{}]');
INSERT INTO "events" VALUES('E9TVJKT6',2,0,1.79819323544620013237e+09,'[{"seats":[{"name":"Rated Ada","person":{"id":1,"name":"Rated Ada","epoch":1,"node":"b5fb4fab"}},{"name":"Rated Bob","person":{"id":2,"name":"Rated Bob","epoch":1,"node":"b5fb4fab"}}],"talk":{"count":1,"notes":[{"n":1,"text":"Game 1. Score: Rated Ada 0, Rated Bob 0, draws 0. Rated Bob wins the toss and plays X."}]},"stage":"playing","seq":1},{"seal":{"terms":{"first":"toss","clock":"none","cheats":false,"hack":false},"terms_hash":"d560e749133ccaf77d4623f526665cbeb560395ccf42785fd4d1bee28b346598","commitment":"be08b18f5377c322ef1da347c7b04d9194a6639ef452d9473d66d68abf966f68","seed":"584a9db81922556346ffc73a4c3660456202deaa3ba2d5e148a9834d47218e85","key":"6c8da015561927f87076993d168c9434cb3351d65a61e29fd1261476ca3bb7c6"},"lineup":[{"name":"Rated Bob","seat":1},{"name":"Rated Ada","seat":0}],"x_seat":1,"position":[[".........","X",1,null],false,null,0,0],"chance":[["toss",100,24]],"deadline":null,"abort_at":1798193264.061251}]');
INSERT INTO "events" VALUES('E9TVJKT6',3,0,1.7981932354543287754e+09,'[{"seq":2,"last_ids":[0,2]},{"position":[["X........","O",2,0],false,null,0,0],"moves":[[1,1,"1,1",false,null,null,null]],"abort_at":1798193264.0706027}]');
INSERT INTO "events" VALUES('E9TVJKT6',4,0,1.79819323545680356023e+09,'[{"seq":3,"last_ids":[2,2]},{"position":[["X..O.....","X",3,3],false,null,0,0],"moves":[[2,0,"2,1",false,null,null,null]],"abort_at":null}]');
INSERT INTO "events" VALUES('E9TVJKT6',5,0,1.79819323545980834953e+09,'[{"seq":4,"last_ids":[2,3]},{"position":[["XX.O.....","O",4,1],false,null,0,0],"moves":[[3,1,"1,2",false,null,null,null]]}]');
INSERT INTO "events" VALUES('E9TVJKT6',6,0,1.7981932354614384174e+09,'[{"seq":5,"last_ids":[3,3]},{"position":[["XX.OO....","X",5,4],false,null,0,0],"moves":[[4,0,"2,2",false,null,null,null]]}]');
INSERT INTO "events" VALUES('E9TVJKT6',7,0,1.79819323547524523732e+09,'[{"score":{"wins":[0,1],"last_loser":0},"talk":{"count":3,"notes":[{"n":2,"text":"Rated Bob wins by three in a row. Score: Rated Ada 0, Rated Bob 1, draws 0."},{"n":3,"text":"Ratings: Rated Ada 895? (-105), Rated Bob 1105? (+105)."}]},"stage":"over","seq":6,"last_ids":[3,4]},{"position":[["XXXOO....","O",5,2],false,{"winner":"X","reason":"three in a row"},0,0],"moves":[[5,1,"1,3",false,null,null,null]],"ratings":[["895?",-105],["1105?",105]]}]');
INSERT INTO "events" VALUES('E9TVJKT6',8,0,1.79819323549123692511e+09,'[{"seats":[{"name":"Rated Ada","person":{"id":1,"name":"Rated Ada","epoch":1,"node":"b5fb4fab"}},{"name":"Rated Bob","person":{"id":2,"name":"Rated Bob","epoch":1,"node":"b5fb4fab"},"left":true}],"talk":{"count":4,"notes":[{"n":4,"text":"Rated Bob has left the table.","to":5}]},"last_ids":[3,5]},{}]');
INSERT INTO "events" VALUES('E9TVJKT6',9,0,1.79819323550130319598e+09,'[{"seats":[{"name":"Rated Ada","person":{"id":1,"name":"Rated Ada","epoch":1,"node":"b5fb4fab"},"left":true},{"name":"Rated Bob","person":{"id":2,"name":"Rated Bob","epoch":1,"node":"b5fb4fab"},"left":true}],"talk":{"count":5,"notes":[{"n":5,"text":"Rated Ada has left the table.","to":6}]},"stage":"closed","last_ids":[4,5]},{}]');
INSERT INTO "events" VALUES('THJ88BX3',0,1,1.798193235692214489e+09,'[{"code":"THJ88BX3","spec":{"game":"classic","options":{}},"seats":[{"name":"Cy","person":{"id":3,"name":"Cy","epoch":1,"node":"b5fb4fab"}},{"name":"Clément","bot":"beginner"}],"score":{},"round":{"number":1,"seal":{"terms":{"first":"toss","clock":"none","cheats":true,"hack":false},"terms_hash":"f01ea6acd7fa0629b8df338ea83b6f5c6d32b62265a214d61bbf7ae44ab522aa","commitment":"9819db25c7dc0b89ad821a10b132ea4fd1b1a3544212cca8771cded92c80c25f","seed":"1870da956a03ea4f49ca9f3ca5e0cd1390577bb5c1a7497412877b6be18c049a","key":"2e9220dc1fa0e60ea41946cfe5580c08f698d47d7696a9304ec69032b9479aa0"},"lineup":[{"name":"Clément","bot":"beginner","seat":1},{"name":"Cy","seat":0}],"x_seat":1,"position":[[".........","X",1,null],false,null,0,0],"chance":[["toss",100,12]],"bot_due":1798193234.3208725},"talk":{"count":2,"notes":[{"n":1,"text":"Game 1. Score: Cy 0, Clément 0, draws 0. Clément wins the toss and plays X."}],"chat":[{"n":2,"text":"Oh, is it now? Hello Cy! Which one am I?","to":3,"speaker":1,"by":"Clément"}]},"bot_seed":"55e43508839ea74d10fe0589da700c90e8b3fc7c71aad7261b780ec796c53221","stage":"playing","seq":1,"last_ids":[2,0],"heard":[0,0],"expires_at":1798798034.3208725}]');
INSERT INTO "events" VALUES('THJ88BX3',1,0,1.79819323572152113912e+09,'[{"seq":2},{"position":[["X........","O",2,0],false,null,0,0],"moves":[[1,1,"1,1",false,null,null,null]],"bot_due":null}]');
INSERT INTO "events" VALUES('THJ88BX3',2,0,1.79819323575496935845e+09,'[{"seq":3,"last_ids":[3,0],"heard":[2,0]},{"position":[["X..O.....","X",3,3],false,null,0,0],"moves":[[2,0,"2,1",false,null,null,null]],"bot_due":1798193234.383911}]');
INSERT INTO "events" VALUES('THJ88BX3',3,0,1.7981932357685515881e+09,'[{"seq":4},{"position":[["XX.O.....","O",4,1],false,null,0,0],"moves":[[3,1,"1,2",false,null,null,null]],"bot_due":null}]');
INSERT INTO "events" VALUES('THJ88BX3',4,0,1.79819323577744460103e+09,'[{"seq":5,"last_ids":[4,0]},{"position":[["XX.O...O.","X",5,7],false,null,0,0],"moves":[[4,0,"3,2",false,null,null,null]],"bot_due":1798193234.4064727}]');
INSERT INTO "events" VALUES('THJ88BX3',5,0,1.7981932357855567932e+09,'[{"seq":6},{"position":[["XX.O.X.O.","O",6,5],false,null,0,0],"moves":[[5,1,"2,3",false,null,null,null]],"bot_due":null}]');
INSERT INTO "events" VALUES('THJ88BX3',6,0,1.79819323579715228079e+09,'[{"seq":7,"last_ids":[5,0]},{"position":[["XXOO.X.O.","X",7,2],false,null,0,0],"moves":[[6,0,"1,3",false,null,null,null]],"bot_due":1798193234.4261875}]');
INSERT INTO "events" VALUES('THJ88BX3',7,0,1.79819323580981564516e+09,'[{"seq":8},{"position":[["XXOOXX.O.","O",8,4],false,null,0,0],"moves":[[7,1,"2,2",false,null,null,null]],"bot_due":null}]');
INSERT INTO "events" VALUES('THJ88BX3',8,0,1.79819323582825088504e+09,'[{"seq":9,"last_ids":[6,0]},{"position":[["XXOOXX.OO","X",9,8],false,null,0,0],"moves":[[8,0,"3,3",false,null,null,null]],"bot_due":1798193234.457284}]');
INSERT INTO "events" VALUES('THJ88BX3',9,0,1.79819323585899019241e+09,'[{"score":{"draws":1},"talk":{"count":4,"notes":[{"n":3,"text":"A draw by a full board. Score: Cy 0, Clément 0, draws 1."}],"chat":[{"n":4,"text":"A draw with Cy! That goes on the fridge.","to":3,"speaker":1,"by":"Clément"}]},"stage":"over","seq":10},{"position":[["XXOOXXXOO","O",9,6],false,{"winner":null,"reason":"a full board"},0,0],"moves":[[9,1,"3,1",false,null,null,null]],"bot_due":null}]');
INSERT INTO "events" VALUES('THJ88BX3',10,0,1.79819323591758489606e+09,'[{"seats":[{"name":"Cy","person":{"id":3,"name":"Cy","epoch":1,"node":"b5fb4fab"},"left":true},{"name":"Clément","bot":"beginner","left":true}],"talk":{"count":5,"notes":[{"n":5,"text":"Cy has left the table.","to":6}]},"stage":"closed","last_ids":[7,0],"heard":[4,0]},{}]');
INSERT INTO "events" VALUES('FKEAP7A7',0,1,1.79819323608438324927e+09,'[{"code":"FKEAP7A7","spec":{"game":"classic","options":{}},"seats":[{"name":"Cy","person":{"id":3,"name":"Cy","epoch":1,"node":"b5fb4fab"}},{"name":"Sparky","bot":"amateur","persona":{"id":"sparring","strength":2.0}}],"score":{},"round":{"number":1,"seal":{"terms":{"first":"toss","clock":"none","cheats":true,"hack":false},"terms_hash":"f01ea6acd7fa0629b8df338ea83b6f5c6d32b62265a214d61bbf7ae44ab522aa","commitment":"26bafe1262e1271f1489cb84b10ebfb81f869f2946aad45443e20fba200ef3ee","seed":"80465d87bd18d1cca52e47d1376de2b95da95eb57d52719235d5532f57ec716b","key":"fad9845a16ab65060d1837556a5d9037ef399b94cab67b65b6fb69911ae3721f"},"lineup":[{"name":"Cy","seat":0},{"name":"Sparky","bot":"amateur","seat":1,"strength":2.0}],"position":[[".........","X",1,null],false,null,0,0],"chance":[["toss",100,94]]},"talk":{"count":3,"notes":[{"n":1,"text":"Game 1. Score: Cy 0, Sparky 0, draws 0. Cy wins the toss and plays X."},{"n":2,"text":"Sparky plays at strength 2 of 5, near Amateur."}],"chat":[{"n":3,"text":"Gloves up, Cy! I have set my dial to you.","to":3,"speaker":1,"by":"Sparky"}]},"bot_seed":"5667c6ffdb90fd0a0712703b98cd6aee9a3258d7e266430f0037ff69ef73ab7f","stage":"playing","seq":1,"last_ids":[8,0],"heard":[0,0],"expires_at":1798798034.6818442}]');
INSERT INTO "events" VALUES('FKEAP7A7',1,0,1.79819323622372317312e+09,'[{"seq":2,"last_ids":[9,0],"heard":[3,0]},{"position":[["..X......","O",2,2],false,null,0,0],"moves":[[1,0,"1,3",false,null,null,null]],"bot_due":1798193234.8363845}]');
INSERT INTO "events" VALUES('FKEAP7A7',2,0,1.79819323629651308055e+09,'[{"seq":3},{"position":[["O.X......","X",3,0],false,null,0,0],"moves":[[2,1,"1,1",false,null,null,null]],"bot_due":null}]');
INSERT INTO "events" VALUES('FKEAP7A7',3,0,1.79819323634243559842e+09,'[{"seq":4,"last_ids":[10,0]},{"position":[["O.X...X..","O",4,6],false,null,0,0],"moves":[[3,0,"3,1",false,null,null,null]],"bot_due":1798193234.9117253}]');
INSERT INTO "events" VALUES('FKEAP7A7',4,0,1.79819323635816884039e+09,'[{"seq":5},{"position":[["O.XO..X..","X",5,3],false,null,0,0],"moves":[[4,1,"2,1",false,null,null,null]],"bot_due":null}]');
INSERT INTO "events" VALUES('FKEAP7A7',5,0,1.79819323638946890826e+09,'[{"seq":6,"last_ids":[11,0]},{"position":[["OXXO..X..","O",6,1],false,null,0,0],"moves":[[5,0,"1,2",false,null,null,null]],"bot_due":1798193234.9587445}]');
INSERT INTO "events" VALUES('FKEAP7A7',6,0,1.7981932364335138798e+09,'[{"seq":7},{"position":[["OXXO..XO.","X",7,7],false,null,0,0],"moves":[[6,1,"3,2",false,null,null,null]],"bot_due":null}]');
INSERT INTO "events" VALUES('FKEAP7A7',7,0,1.79819323656330108639e+09,'[{"seq":8,"last_ids":[12,0]},{"position":[["OXXO.XXO.","O",8,5],false,null,0,0],"moves":[[7,0,"2,3",false,null,null,null]],"bot_due":1798193235.132586}]');
INSERT INTO "events" VALUES('FKEAP7A7',8,0,1.79819323658116388313e+09,'[{"seq":9},{"position":[["OXXOOXXO.","X",9,4],false,null,0,0],"moves":[[8,1,"2,2",false,null,null,null]],"bot_due":null}]');
INSERT INTO "events" VALUES('FKEAP7A7',9,0,1.7981932366537966728e+09,'[{"score":{"wins":[1,0],"last_loser":1},"talk":{"count":5,"notes":[{"n":4,"text":"Cy wins by three in a row. Score: Cy 1, Sparky 0, draws 0."}],"chat":[{"n":5,"text":"Clean hit, Cy! I am turning myself up.","to":3,"speaker":1,"by":"Sparky"}]},"stage":"over","seq":10,"last_ids":[13,0],"heard":[3,0]},{"position":[["OXXOOXXOX","O",9,8],false,{"winner":"X","reason":"three in a row"},0,0],"moves":[[9,0,"3,3",false,null,null,null]]}]');
INSERT INTO "events" VALUES('FKEAP7A7',10,0,1.7981932368032710552e+09,'[{"seats":[{"name":"Cy","person":{"id":3,"name":"Cy","epoch":1,"node":"b5fb4fab"},"left":true},{"name":"Sparky","bot":"amateur","left":true,"persona":{"id":"sparring","strength":2.0}}],"talk":{"count":6,"notes":[{"n":6,"text":"Cy has left the table.","to":6}]},"stage":"closed","last_ids":[14,0],"heard":[5,0]},{}]');
INSERT INTO "events" VALUES('EDMBCP33',0,1,1.79819323899248313908e+09,'[{"code":"EDMBCP33","spec":{"game":"classic","options":{},"first":"me","clock":"3d"},"seats":[{"name":"Ada","person":{"id":4,"name":"Ada","epoch":1,"node":"b5fb4fab"}},{}],"score":{},"round":{},"talk":{},"bot_seed":"671baaf7e5ea55917cf0f94ffb3d748e0f504f092b165c0b3237fc1e8241101a","last_ids":[1,0],"heard":[0,0],"expires_at":1798798037.6146371}]');
INSERT INTO "events" VALUES('EDMBCP33',1,0,1.79819323911875438687e+09,'[{"seats":[{"name":"Ada","person":{"id":4,"name":"Ada","epoch":1,"node":"b5fb4fab"}},{"name":"Bob","person":{"id":5,"name":"Bob","epoch":1,"node":"b5fb4fab"}}],"round":{"number":1,"seal":{"terms":{"first":"me","clock":"3d","cheats":true,"hack":false},"terms_hash":"0d3b1ed8800430a94479c1bdfe91e1e0826330900c209cd6041f9ab274302e7b","commitment":"cee1e22ab58cbd3ef7571c16b5b83dca0d312c940fea305d07f2408902661e40","seed":"a2c4e22402ee8141fd26e9def991bcda75e16b28eccf84ea011e67fd7af2bcfe","key":"7051974fc279dfd8d9f6cd4b4e080fe4e7c5f542070ed0bf9abd14b3218c73f5"},"lineup":[{"name":"Ada","seat":0},{"name":"Bob","seat":1}],"position":[[".........","X",1,null],false,null,0,0],"clocks":[[259200,259200],1798193237.7460287]},"talk":{"count":3,"notes":[{"n":1,"text":"Bob sits down opposite Ada."},{"n":2,"text":"Cheats are on (try 49;3). Either of you can switch them off with /fairplay.","to":3},{"n":3,"text":"Game 1. Score: Ada 0, Bob 0, draws 0. Ada plays X."}]},"stage":"playing","seq":1,"last_ids":[1,1],"heard":[0,0]},{}]');
INSERT INTO "events" VALUES('EDMBCP33',2,0,1.79819323915770626072e+09,'[{"seq":2,"last_ids":[4,1]},{"position":[["X........","O",2,0],false,null,0,0],"moves":[[1,0,"1,1",false,null,null,null]],"clocks":[[259200,259200],1798193237.7851894]}]');
INSERT INTO "events" VALUES('EDMBCP33',3,0,1.79819323919254517559e+09,'[{"seq":3,"last_ids":[4,3]},{"position":[["XO.......","X",3,1],false,null,0,0],"moves":[[2,1,"1,2",false,null,null,null]],"clocks":[[259200,259200],1798193237.820011]}]');
INSERT INTO "events" VALUES('EDMBCP33',4,0,1.79819323930891585353e+09,'[{"seq":4,"last_ids":[9,3]},{"position":[["XOX......","O",4,2],false,null,0,0],"moves":[[3,0,"1,3",false,null,null,null]],"clocks":[[259200,259200],1798193237.936366]}]');
INSERT INTO "events" VALUES('EDMBCP33',5,0,1.79819323936852669713e+09,'[{"talk":{"count":4,"chat":[{"n":4,"text":"à toi","to":3,"speaker":0,"by":"Ada"}]},"last_ids":[11,3],"heard":[4,0]},{}]');
INSERT INTO "events" VALUES('YFEAYBVR',0,1,1.79819323980539870263e+09,'[{"code":"YFEAYBVR","spec":{"game":"party","options":{"event_rate":0.35,"pick_seconds":8},"first":"me","clock":"3d"},"seats":[{"name":"Ada","person":{"id":6,"name":"Ada","epoch":1,"node":"b5fb4fab"}},{}],"score":{},"round":{},"talk":{},"bot_seed":"9fb19ef08228644b46cc2df9c88de525c3b81e12ff40ce01ddddf4a9497b3aa6","last_ids":[1,0],"heard":[0,0],"expires_at":1798798038.4352918}]');
INSERT INTO "events" VALUES('YFEAYBVR',1,0,1.79819323993312215801e+09,'[{"seats":[{"name":"Ada","person":{"id":6,"name":"Ada","epoch":1,"node":"b5fb4fab"}},{"name":"Bob","person":{"id":7,"name":"Bob","epoch":1,"node":"b5fb4fab"}}],"round":{"number":1,"seal":{"terms":{"event_rate":0.35,"pick_seconds":8,"first":"me","clock":"3d","cheats":true,"hack":false},"terms_hash":"fd282723a1d984a7a6f797767a794abf1e0d542d74895133484f17dfb6db15e6","commitment":"7742280093e216ff21160735ec089dd3b0403e0c928db27c6af582e0285ad7b5","seed":"b3fd949a7d97c9e794d02ac52d61250eacd41643b69f35dff8f83dda7f3203b7","key":"22ed45bcefed496b5c665b3143427136e5e9498affc76ab292813cd886412629"},"version":2,"lineup":[{"name":"Ada","seat":0},{"name":"Bob","seat":1}],"position":[[0.35,8,".........","X",1,null,[0,0],false,null,2],false,null,0,0],"clocks":[[259200,259200],1798193238.5627782]},"talk":{"count":3,"notes":[{"n":1,"text":"Bob sits down opposite Ada."},{"n":2,"text":"Cheats are on (try 49;3). Either of you can switch them off with /fairplay.","to":3},{"n":3,"text":"Game 1. Score: Ada 0, Bob 0, draws 0. Ada plays X."}]},"stage":"playing","seq":1,"last_ids":[1,1],"heard":[0,0]},{}]');
INSERT INTO "events" VALUES('YFEAYBVR',2,0,1.79819324005502510074e+09,'[{"seq":2,"last_ids":[4,1]},{"position":[[0.35,8,"X........","O",2,0,[0,0],false,null,2],false,null,0,0],"moves":[[1,0,"1,1",false,null,null,null]],"chance":[["event",10000,4659]],"clocks":[[259200,259200],1798193238.682985]}]');
INSERT INTO "events" VALUES('YFEAYBVR',3,0,1.79819324022987818718e+09,'[{"seq":3,"last_ids":[4,3]},{"position":[[0.35,8,"XO.......","X",3,1,[0,0],false,null,2],false,null,0,0],"moves":[[2,1,"1,2",false,null,null,null]],"chance":[["event",10000,8789]],"clocks":[[259200,259200],1798193238.8522837]}]');
INSERT INTO "events" VALUES('YFEAYBVR',4,0,1.79819324039042663571e+09,'[{"talk":{"count":5,"notes":[{"n":4,"text":"Ada plays 1,3.","cue":{"ms":350,"effect":"pulse","waves":[["1,3"]],"board":{"rows":["XOX","...","..."],"last":["1,3"]}}},{"n":5,"text":"There was a bomb under the tile, and Bob gets it.","cue":{"ms":2300,"banner":"A bomb!","stage":{"width":48,"height":12,"sprites":[{"frames":[["▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀"]],"path":[[0,0,11]],"ink":"brown","drawings":[{"shapes":[{"path":"M0 0h480v8h-480z","fill":"brown"}],"width":480,"height":20}]},{"frames":[["*"],["+"],["x"]],"path":[[1700,43,6],[2100,34,4]],"ink":"yellow","frame_ms":80,"until":2300},{"frames":[["*"],["+"],["x"]],"path":[[1700,43,6],[2100,38,3]],"ink":"green","frame_ms":90,"until":2300},{"frames":[["*"],["+"],["x"]],"path":[[1700,43,6],[2100,43,2]],"ink":"purple","frame_ms":100,"until":2300},{"frames":[["*"],["+"],["x"]],"path":[[1700,43,6],[2100,48,3]],"ink":"orange","frame_ms":110,"until":2300},{"frames":[["*"],["+"],["x"]],"path":[[1700,43,6],[2100,52,4]],"ink":"blue","frame_ms":120,"until":2300},{"frames":[["*"],["+"],["x"]],"path":[[1700,43,6],[2100,54,6]],"ink":"red","frame_ms":130,"until":2300},{"frames":[["*"],["+"],["x"]],"path":[[1700,43,6],[2100,51,8]],"ink":"yellow","frame_ms":140,"until":2300},{"frames":[["*"],["+"],["x"]],"path":[[1700,43,6],[2100,46,9]],"ink":"green","frame_ms":150,"until":2300},{"frames":[["*"],["+"],["x"]],"path":[[1700,43,6],[2100,40,9]],"ink":"purple","frame_ms":160,"until":2300},{"frames":[["*"],["+"],["x"]],"path":[[1700,43,6],[2100,35,8]],"ink":"orange","frame_ms":170,"until":2300},{"frames":[["*"],["+"],["x"]],"path":[[1700,43,6],[2100,32,6]],"ink":"blue","frame_ms":180,"until":2300},{"frames":[["    ╭─ "," ▄▄█▄▄ ","█▀█████","▀█████▀"]],"path":[[480,6,7],[800,6,7],[950,11,3],[1100,15,7],[1250,20,4],[1400,24,7],[1550,28,5],[1700,32,7]],"ink":"purple","drawings":[{"shapes":[{"path":"M35 22q2-16 26-12","stroke":"#c9a36a","width":4},{"path":"M28 19h14v12h-14z","fill":"#5b6275","stroke":"#9aa3b8"},{"path":"M35 26a26 26 0 1 1 -.1 0z","fill":"#343948","stroke":"#9aa3b8"},{"path":"M18 50q1-12 13-15","stroke":"#ffffff","width":4,"opacity":0.7}],"width":70,"height":80}]},{"frames":[["*"],["+"],["x"]],"path":[[480,12,7],[800,12,7],[950,17,3],[1100,21,7],[1250,26,4],[1400,30,7],[1550,34,5],[1700,38,7]],"ink":"orange","frame_ms":90},{"frames":[["┌─────────┐","│         │","│         │","│         │","└─────────┘"]],"path":[[0,4,6],[80,5,6],[160,3,6],[240,5,6],[320,4,6],[550,4,0]],"ink":"grey","drawings":[{"shapes":[{"path":"M6 8h98v84h-98z","fill":"#d9dce3","stroke":"#2b2f3a","width":3}],"width":110}]},{"frames":[["▀▄ ▄▀","  █  ","▄▀ ▀▄"]],"path":[[0,7,7],[80,8,7],[160,6,7],[240,8,7],[320,7,7],[550,7,1]],"ink":"X","drawings":[{"shapes":[{"path":"M7 12l36 36M43 12 7 48","stroke":"X","width":9}],"width":50,"height":60}]},{"frames":[["▄▀▀▀▄","█   █","▀▄▄▄▀"]],"path":[[0,41,8],[1700,41,8],[1820,41,6],[1940,41,8],[2060,41,6],[2180,41,8]],"ink":"O","drawings":[{"shapes":[{"path":"M25 11a19 19 0 1 1 -.1 0z","stroke":"O","width":9}],"width":50,"height":60}]},{"frames":[["Uh-oh."]],"path":[[550,17,1]],"ink":"X","until":1700},{"frames":[["+1 bomb"]],"path":[[1700,32,5]],"ink":"orange"}],"captions":[[0,"Something ticks under the tile..."],[800,"A bomb! It goes to O."]]},"sound":[{"hz":140,"ms":300,"wave":"saw","to_hz":260},{"hz":0,"ms":100},{"hz":659,"ms":140,"wave":"square"},{"hz":523,"ms":260,"wave":"square"},{"hz":200,"ms":300,"to_hz":700},{"hz":200,"ms":300,"to_hz":700},{"hz":200,"ms":300,"to_hz":700},{"hz":1047,"ms":160}]}}]},"seq":4,"last_ids":[9,3]},{"position":[[0.35,8,"XOX......","O",4,2,[0,1],false,null,2],false,null,0,0],"moves":[[3,0,"1,3",true,null,null,null]],"chance":[["event",10000,2046],["which event",3,0]],"cues_until":1798193241.670553,"clocks":[[259200,259200],1798193239.0205529]}]');
INSERT INTO "events" VALUES('YFEAYBVR',5,0,1.79819324049219870565e+09,'[{"talk":{"count":6,"chat":[{"n":6,"text":"à toi","to":3,"speaker":0,"by":"Ada"}]},"last_ids":[11,3],"heard":[6,0]},{}]');
INSERT INTO "events" VALUES('NRPXMBC4',0,1,1.79819324103055214886e+09,'[{"code":"NRPXMBC4","spec":{"game":"gomoku","options":{"size":7,"k":5,"exact":false,"opening":"free"},"first":"me","clock":"3d"},"seats":[{"name":"Ada","person":{"id":8,"name":"Ada","epoch":1,"node":"b5fb4fab"}},{}],"score":{},"round":{},"talk":{},"bot_seed":"a2aa521dae04493d820287f684e9d4a5ebf0db69d4e248962b0c4c4c5ca783bb","last_ids":[1,0],"heard":[0,0],"expires_at":1798798039.65335}]');
INSERT INTO "events" VALUES('NRPXMBC4',1,0,1.79819324108041071891e+09,'[{"seats":[{"name":"Ada","person":{"id":8,"name":"Ada","epoch":1,"node":"b5fb4fab"}},{"name":"Bob","person":{"id":9,"name":"Bob","epoch":1,"node":"b5fb4fab"}}],"round":{"number":1,"seal":{"terms":{"size":7,"k":5,"exact":false,"opening":"free","first":"me","clock":"3d","cheats":true,"hack":false},"terms_hash":"99136b7b3c0676018859b0c05323818fb0227f279c034d232015f42a6268cc36","commitment":"a62b130373c281b9b750b83ab206e289f7060dd3ae032ad00785cfda4b9fcb19","seed":"56aa1cbe9adf04c7bdcd42cbe2a5d07688c50d795082fa754ed9d49e71f4b15c","key":"e78984799a585a8d14fb788a8486f86638331b3700f15e9e236518146c00f029"},"lineup":[{"name":"Ada","seat":0},{"name":"Bob","seat":1}],"position":[[".................................................",7,5,false,"X",1,null,"play",[]],false,null,0,0],"clocks":[[259200,259200],1798193239.7029617]},"talk":{"count":3,"notes":[{"n":1,"text":"Bob sits down opposite Ada."},{"n":2,"text":"Cheats are on (try 49;3). Either of you can switch them off with /fairplay.","to":3},{"n":3,"text":"Game 1. Score: Ada 0, Bob 0, draws 0. Ada plays X."}]},"stage":"playing","seq":1,"last_ids":[1,1],"heard":[0,0]},{}]');
INSERT INTO "events" VALUES('NRPXMBC4',2,0,1.7981932411253285408e+09,'[{"seq":2,"last_ids":[4,1]},{"position":[["X................................................",7,5,false,"O",2,0,"play",[]],false,null,0,0],"moves":[[1,0,"1,1",false,null,null,null]],"clocks":[[259200,259200],1798193239.7480514]}]');
INSERT INTO "events" VALUES('NRPXMBC4',3,0,1.79819324118863701818e+09,'[{"seq":3,"last_ids":[4,3]},{"position":[["XO...............................................",7,5,false,"X",3,1,"play",[]],false,null,0,0],"moves":[[2,1,"1,2",false,null,null,null]],"clocks":[[259200,259200],1798193239.8113112]}]');
INSERT INTO "events" VALUES('NRPXMBC4',4,0,1.79819324129053139684e+09,'[{"seq":4,"last_ids":[9,3]},{"position":[["XOX..............................................",7,5,false,"O",4,2,"play",[]],false,null,0,0],"moves":[[3,0,"1,3",false,null,null,null]],"clocks":[[259200,259200],1798193239.9196198]}]');
INSERT INTO "events" VALUES('NRPXMBC4',5,0,1.7981932413487436771e+09,'[{"talk":{"count":4,"chat":[{"n":4,"text":"à toi","to":3,"speaker":0,"by":"Ada"}]},"last_ids":[11,3],"heard":[4,0]},{}]');
INSERT INTO "events" VALUES('KBAXDX4Y',0,1,1.79819324161211895941e+09,'[{"code":"KBAXDX4Y","spec":{"game":"tactics","options":{"actions_per_turn":3},"first":"me","clock":"3d"},"seats":[{"name":"Ada","person":{"id":10,"name":"Ada","epoch":1,"node":"b5fb4fab"}},{}],"score":{},"round":{},"talk":{},"bot_seed":"76634dbf06e46403efb994b97577358d0017e93a8d344824cf9010ef2bebb0e7","last_ids":[1,0],"heard":[0,0],"expires_at":1798798040.2412605}]');
INSERT INTO "events" VALUES('KBAXDX4Y',1,0,1.79819324174514389032e+09,'[{"seats":[{"name":"Ada","person":{"id":10,"name":"Ada","epoch":1,"node":"b5fb4fab"}},{"name":"Bob","person":{"id":11,"name":"Bob","epoch":1,"node":"b5fb4fab"}}],"round":{"number":1,"seal":{"terms":{"actions_per_turn":3,"first":"me","clock":"3d","cheats":true,"hack":false},"terms_hash":"c2a30b469a206c967eab1ab7f770c29751463c74f1841aeb01158c204be9be72","commitment":"a38a0f3a4b4fd7a4dd2b8bc905e7dea38d2c4aec88484b66a8151fac282d3c5f","seed":"3ae50f56067e4d7a1d46a73e4ed010282853db761d683dd09ef6f310c1cc5e9d","key":"b63d5861743594dc1987204c94b3fb50405e2c428cea04a18a669c378b7f2632"},"version":2,"lineup":[{"name":"Ada","seat":0},{"name":"Bob","seat":1}],"position":[[[3,[1,24,null],[1,3,3,2,0],6,3,6,4,2,true],[[1,["wall","wall","wall","push","push","remove","remove","remove","double"],["double","double","push"],[],0,0],[1,["wall","wall","push","remove","remove","remove","double","double","double"],["wall","push","push"],[],0,0]],".................................................................................",[],"X",1,0,false,false,[],[],false],false,null,0,0],"chance":[["card for X",12,9],["card for X",11,10],["card for X",10,3],["card for O",12,0],["card for O",11,4],["card for O",10,3]],"clocks":[[259200,259200],1798193240.374322]},"talk":{"count":4,"notes":[{"n":1,"text":"Bob sits down opposite Ada."},{"n":2,"text":"Cheats are on (try 49;3). Either of you can switch them off with /fairplay.","to":3},{"n":3,"text":"Game 1. Score: Ada 0, Bob 0, draws 0. Ada plays X."},{"n":4,"text":"Bob moves second, and so gets 1 extra energy now and 1 on turn 24."}]},"stage":"playing","seq":1,"last_ids":[1,1],"heard":[0,0]},{}]');
INSERT INTO "events" VALUES('KBAXDX4Y',2,0,1.79819324181690025333e+09,'[{"talk":{"count":5,"notes":[{"n":5,"text":"Ada plays 1,1."}]},"seq":2,"last_ids":[4,1]},{"position":[[[3,[1,24,null],[1,3,3,2,0],6,3,6,4,2,true],[[1,["wall","wall","wall","push","push","remove","remove","remove","double"],["double","double","push"],[],0,0],[1,["wall","wall","push","remove","remove","remove","double","double","double"],["wall","push","push"],[],0,0]],"X................................................................................",[],"X",1,1,true,false,[0],[],false],false,null,0,0],"moves":[[1,0,"1,1",true,null,null,null]],"clocks":[[259200,259200],1798193240.4462507]}]');
INSERT INTO "events" VALUES('KBAXDX4Y',3,0,1.79819324193687701219e+09,'[{"talk":{"count":6,"notes":[{"n":6,"text":"Ada shields 1,1 for 4 turns.","cue":{"ms":450,"banner":"SHIELD","effect":"pulse","waves":[["1,1"]],"sound":[{"hz":392,"ms":130,"to_hz":784},{"hz":1175,"ms":180}]}}]},"seq":3,"last_ids":[7,1]},{"position":[[[3,[1,24,null],[1,3,3,2,0],6,3,6,4,2,true],[[1,["wall","wall","wall","push","push","remove","remove","remove","double"],["double","double","push"],[],2,0],[1,["wall","wall","push","remove","remove","remove","double","double","double"],["wall","push","push"],[],0,0]],"X................................................................................",[["shield",0,"X",4]],"X",1,2,true,false,[0],[],false],false,null,0,0],"moves":[[2,0,"shield 1,1",true,null,null,null]],"cues_until":1798193241.0162363,"clocks":[[259200,259200],1798193240.5662363]}]');
INSERT INTO "events" VALUES('KBAXDX4Y',4,0,1.79819324199928975106e+09,'[{"talk":{"count":7,"notes":[{"n":7,"text":"Ada ends the turn."}]},"seq":4,"last_ids":[10,1]},{"position":[[[3,[1,24,null],[1,3,3,2,0],6,3,6,4,2,true],[[1,["wall","wall","wall","push","push","remove","remove","remove","double"],["double","double","push"],[],2,0],[2,["wall","wall","push","remove","remove","remove","double","double","double"],["wall","push","push"],[],0,0]],"X................................................................................",[["shield",0,"X",4]],"O",2,0,false,false,[0],[],false],false,null,0,0],"moves":[[3,0,"end",true,null,null,"end turn"]],"clocks":[[259200,259200],1798193240.6287284]}]');
INSERT INTO "events" VALUES('KBAXDX4Y',5,0,1.79819324205586123467e+09,'[{"talk":{"count":8,"chat":[{"n":8,"text":"à toi","to":3,"speaker":0,"by":"Ada"}]},"last_ids":[12,1],"heard":[8,0]},{}]');
INSERT INTO "events" VALUES('D79V86QR',0,1,1.7981932424780087471e+09,'[{"code":"D79V86QR","spec":{"game":"triad","options":{"rules":[],"deck_rule":"standard"},"cards":"[{\"name\":\"Pond Imp\",\"stars\":1,\"top\":4,\"right\":2,\"bottom\":3,\"left\":1,\"type\":\"Tide\"},{\"name\":\"Ash Moth\",\"stars\":1,\"top\":2,\"right\":4,\"bottom\":1,\"left\":3,\"type\":\"Ember\"},{\"name\":\"Reed Fox\",\"stars\":2,\"top\":5,\"right\":3,\"bottom\":2,\"left\":6,\"type\":\"Tide\"},{\"name\":\"Coal Fox\",\"stars\":2,\"top\":3,\"right\":6,\"bottom\":5,\"left\":2,\"type\":\"Ember\"},{\"name\":\"Salt Crab\",\"stars\":3,\"top\":7,\"right\":2,\"bottom\":6,\"left\":4,\"type\":\"Tide\"},{\"name\":\"Kiln Toad\",\"stars\":3,\"top\":2,\"right\":7,\"bottom\":4,\"left\":6,\"type\":\"Ember\"},{\"name\":\"Fog Heron\",\"stars\":3,\"top\":6,\"right\":6,\"bottom\":2,\"left\":5,\"type\":null},{\"name\":\"Tin Beetle\",\"stars\":3,\"top\":4,\"right\":5,\"bottom\":7,\"left\":3,\"type\":null},{\"name\":\"Moss Ox\",\"stars\":3,\"top\":5,\"right\":4,\"bottom\":3,\"left\":8,\"type\":null},{\"name\":\"Old Pike\",\"stars\":4,\"top\":8,\"right\":3,\"bottom\":8,\"left\":5,\"type\":\"Tide\"},{\"name\":\"Sun Fox\",\"stars\":5,\"top\":10,\"right\":6,\"bottom\":4,\"left\":8,\"type\":\"Ember\"},{\"name\":\"Night Owl\",\"stars\":5,\"top\":5,\"right\":9,\"bottom\":10,\"left\":4,\"type\":null}]","first":"me","clock":"3d"},"seats":[{"name":"Ada","person":{"id":12,"name":"Ada","epoch":1,"node":"b5fb4fab"}},{}],"score":{},"round":{},"talk":{},"bot_seed":"311899385b92a8446777e6b3317834ee00e682b8352b513fd86a8211dc8804b6","last_ids":[1,0],"heard":[0,0],"expires_at":1798798041.1068738}]');
INSERT INTO "events" VALUES('D79V86QR',1,0,1.79819324255855131147e+09,'[{"seats":[{"name":"Ada","person":{"id":12,"name":"Ada","epoch":1,"node":"b5fb4fab"}},{"name":"Bob","person":{"id":13,"name":"Bob","epoch":1,"node":"b5fb4fab"}}],"round":{"number":1,"seal":{"terms":{"rules":[],"deck_rule":"standard","first":"me","clock":"3d","cheats":true,"hack":false},"terms_hash":"6f5b16c97427a2cc94bcabb790e712c444416651633ef3c27415fb69db0952de","commitment":"c0a58abb63748a3394f5b5d4a111e41074b809eaf8551611ac4ff2d37d27a68d","seed":"24644185a7744c426ed639f937ca693a89bad3e1f6d8b71d3d69d6c17d583619","key":"a0f892f167165149295046c5fc8ebc141d36d2e35fe77b24f184d5dab6b921b3"},"lineup":[{"name":"Ada","seat":0},{"name":"Bob","seat":1}],"position":[[[],[["Kiln Toad",3,[2,7,4,6],"Ember"],["Fog Heron",3,[6,6,2,5],""],["Tin Beetle",3,[4,5,7,3],""],["Night Owl",5,[5,9,10,4],""],["Moss Ox",3,[5,4,3,8],""],["Kiln Toad",3,[2,7,4,6],"Ember"],["Tin Beetle",3,[4,5,7,3],""],["Moss Ox",3,[5,4,3,8],""],["Night Owl",5,[5,9,10,4],""],["Salt Crab",3,[7,2,6,4],"Tide"]],[],"XXXXXOOOOO",[-1,-1,-1,-1,-1,-1,-1,-1,-1],".........",[0,0],1,null,null,"standard",[["Tide","14231253263726448385"],["Ember","1241323652327465a648"],["","366253457335438559a4"]]],false,null,0,0],"chance":[["deck-X",5,4],["deck-X",4,1],["deck-X",3,1],["deck-X",2,1],["deck-X",2,1],["deck-X",5,1],["deck-X",4,1],["deck-X",3,1],["deck-X",2,1],["deck-X",1,0],["deck-O",5,1],["deck-O",4,2],["deck-O",3,2],["deck-O",2,0],["deck-O",2,1],["deck-O",5,0],["deck-O",4,0],["deck-O",3,0],["deck-O",2,1],["deck-O",1,0]],"clocks":[[259200,259200],1798193241.1871023]},"talk":{"count":5,"notes":[{"n":1,"text":"Bob sits down opposite Ada."},{"n":2,"text":"Cheats are on (try 49;3). Either of you can switch them off with /fairplay.","to":3},{"n":3,"text":"Game 1. Score: Ada 0, Bob 0, draws 0. Ada plays X."},{"n":4,"text":"You get a random deck. Between games, /deck builds your own.","to":1},{"n":5,"text":"You get a random deck. Between games, /deck builds your own.","to":2}]},"stage":"playing","seq":1,"last_ids":[1,1],"heard":[0,0]},{}]');
INSERT INTO "events" VALUES('D79V86QR',2,0,1.79819324270074129101e+09,'[{"talk":{"count":6,"notes":[{"n":6,"text":"Ada plays Kiln Toad (2 7 4 6) at 1,1.","cue":{"ms":200,"effect":"pulse","waves":[["1,1"]],"board":{"rows":["X..","...","..."],"style":"cards","last":["1,1"],"marks":[{"at":"1,1","card":{"name":"Kiln Toad","stars":3,"values":["2","7","4","6"],"kind":"Ember","owner":"X","drawing":{"shapes":[{"path":"M36 50l-11-10 1 19 10 2M64 50l11-10-1 19-10 2M44 40q-3-7 3-9l3-6q10 8 6 15","fill":"#c76438","stroke":"#2b2f3a","width":1.5},{"path":"M50 35q16 6 19 26 0 8-19 8t-19-8q3-20 19-26","fill":"#d57c6a","stroke":"#2b2f3a","width":1.5},{"path":"M50 48h.1","stroke":"#ffffff","width":13},{"path":"M50 48h.1","stroke":"#2b2f3a","width":5},{"path":"M46 61h8","stroke":"#2b2f3a","width":1.5}]}}}]},"sound":[{"hz":900,"ms":40,"wave":"noise"},{"hz":180,"ms":60,"to_hz":120}]}}]},"seq":2,"last_ids":[4,1]},{"position":[[[],[["Kiln Toad",3,[2,7,4,6],"Ember"],["Fog Heron",3,[6,6,2,5],""],["Tin Beetle",3,[4,5,7,3],""],["Night Owl",5,[5,9,10,4],""],["Moss Ox",3,[5,4,3,8],""],["Kiln Toad",3,[2,7,4,6],"Ember"],["Tin Beetle",3,[4,5,7,3],""],["Moss Ox",3,[5,4,3,8],""],["Night Owl",5,[5,9,10,4],""],["Salt Crab",3,[7,2,6,4],"Tide"]],[],"XXXXXOOOOO",[0,-1,-1,-1,-1,-1,-1,-1,-1],"X........",[0,0],1,null,0,"standard",[["Tide","14231253263726448385"],["Ember","1241323652327465a648"],["","366253457335438559a4"]]],false,null,0,0],"moves":[[1,0,"1@1,1",true,null,null,"Kiln Toad at 1,1"]],"cues_until":1798193241.5293438,"clocks":[[259200,259200],1798193241.3293438]}]');
INSERT INTO "events" VALUES('D79V86QR',3,0,1.7981932427933959961e+09,'[{"talk":{"count":7,"notes":[{"n":7,"text":"Bob plays Kiln Toad (2 7 4 6) at 1,2.","cue":{"ms":200,"effect":"pulse","waves":[["1,2"]],"board":{"rows":["XO.","...","..."],"style":"cards","last":["1,2"],"marks":[{"at":"1,1","card":{"name":"Kiln Toad","stars":3,"values":["2","7","4","6"],"kind":"Ember","owner":"X","drawing":{"shapes":[{"path":"M36 50l-11-10 1 19 10 2M64 50l11-10-1 19-10 2M44 40q-3-7 3-9l3-6q10 8 6 15","fill":"#c76438","stroke":"#2b2f3a","width":1.5},{"path":"M50 35q16 6 19 26 0 8-19 8t-19-8q3-20 19-26","fill":"#d57c6a","stroke":"#2b2f3a","width":1.5},{"path":"M50 48h.1","stroke":"#ffffff","width":13},{"path":"M50 48h.1","stroke":"#2b2f3a","width":5},{"path":"M46 61h8","stroke":"#2b2f3a","width":1.5}]}}},{"at":"1,2","card":{"name":"Kiln Toad","stars":3,"values":["2","7","4","6"],"kind":"Ember","owner":"O","drawing":{"shapes":[{"path":"M36 50l-11-10 1 19 10 2M64 50l11-10-1 19-10 2M44 40q-3-7 3-9l3-6q10 8 6 15","fill":"#c76438","stroke":"#2b2f3a","width":1.5},{"path":"M50 35q16 6 19 26 0 8-19 8t-19-8q3-20 19-26","fill":"#d57c6a","stroke":"#2b2f3a","width":1.5},{"path":"M50 48h.1","stroke":"#ffffff","width":13},{"path":"M50 48h.1","stroke":"#2b2f3a","width":5},{"path":"M46 61h8","stroke":"#2b2f3a","width":1.5}]}}}]},"sound":[{"hz":900,"ms":40,"wave":"noise"},{"hz":180,"ms":60,"to_hz":120}]}}]},"seq":3,"last_ids":[4,3]},{"position":[[[],[["Kiln Toad",3,[2,7,4,6],"Ember"],["Fog Heron",3,[6,6,2,5],""],["Tin Beetle",3,[4,5,7,3],""],["Night Owl",5,[5,9,10,4],""],["Moss Ox",3,[5,4,3,8],""],["Kiln Toad",3,[2,7,4,6],"Ember"],["Tin Beetle",3,[4,5,7,3],""],["Moss Ox",3,[5,4,3,8],""],["Night Owl",5,[5,9,10,4],""],["Salt Crab",3,[7,2,6,4],"Tide"]],[],"XXXXXOOOOO",[0,5,-1,-1,-1,-1,-1,-1,-1],"XO.......",[0,0],1,null,1,"standard",[["Tide","14231253263726448385"],["Ember","1241323652327465a648"],["","366253457335438559a4"]]],false,null,0,0],"moves":[[2,1,"1@1,2",true,null,null,"Kiln Toad at 1,2"]],"cues_until":1798193241.729344,"clocks":[[259200,259200],1798193241.409773]}]');
INSERT INTO "events" VALUES('D79V86QR',4,0,1.79819324295565605162e+09,'[{"talk":{"count":8,"notes":[{"n":8,"text":"Ada plays Fog Heron (6 6 2 5) at 1,3.","cue":{"ms":200,"effect":"pulse","waves":[["1,3"]],"board":{"rows":["XOX","...","..."],"style":"cards","last":["1,3"],"marks":[{"at":"1,1","card":{"name":"Kiln Toad","stars":3,"values":["2","7","4","6"],"kind":"Ember","owner":"X","drawing":{"shapes":[{"path":"M36 50l-11-10 1 19 10 2M64 50l11-10-1 19-10 2M44 40q-3-7 3-9l3-6q10 8 6 15","fill":"#c76438","stroke":"#2b2f3a","width":1.5},{"path":"M50 35q16 6 19 26 0 8-19 8t-19-8q3-20 19-26","fill":"#d57c6a","stroke":"#2b2f3a","width":1.5},{"path":"M50 48h.1","stroke":"#ffffff","width":13},{"path":"M50 48h.1","stroke":"#2b2f3a","width":5},{"path":"M46 61h8","stroke":"#2b2f3a","width":1.5}]}}},{"at":"1,2","card":{"name":"Kiln Toad","stars":3,"values":["2","7","4","6"],"kind":"Ember","owner":"O","drawing":{"shapes":[{"path":"M36 50l-11-10 1 19 10 2M64 50l11-10-1 19-10 2M44 40q-3-7 3-9l3-6q10 8 6 15","fill":"#c76438","stroke":"#2b2f3a","width":1.5},{"path":"M50 35q16 6 19 26 0 8-19 8t-19-8q3-20 19-26","fill":"#d57c6a","stroke":"#2b2f3a","width":1.5},{"path":"M50 48h.1","stroke":"#ffffff","width":13},{"path":"M50 48h.1","stroke":"#2b2f3a","width":5},{"path":"M46 61h8","stroke":"#2b2f3a","width":1.5}]}}},{"at":"1,3","card":{"name":"Fog Heron","stars":3,"values":["6","6","2","5"],"owner":"X","drawing":{"shapes":[{"path":"M36 44l-9 1 6 6-7 6 9 3M64 44l9 1-6 6 7 6-9 3","fill":"#94c738","stroke":"#2b2f3a","width":1.5},{"path":"M50 35q16 6 19 26 0 8-19 8t-19-8q3-20 19-26","fill":"#dbd881","stroke":"#2b2f3a","width":1.5},{"path":"M45 48h.1M55 48h.1","stroke":"#ffffff","width":8},{"path":"M45 48h.1M55 48h.1","stroke":"#2b2f3a","width":3.5},{"path":"M45 59q5 5 10 0","stroke":"#2b2f3a","width":1.5}]}}}]},"sound":[{"hz":900,"ms":40,"wave":"noise"},{"hz":180,"ms":60,"to_hz":120}]}}]},"seq":4,"last_ids":[9,3]},{"position":[[[],[["Kiln Toad",3,[2,7,4,6],"Ember"],["Fog Heron",3,[6,6,2,5],""],["Tin Beetle",3,[4,5,7,3],""],["Night Owl",5,[5,9,10,4],""],["Moss Ox",3,[5,4,3,8],""],["Kiln Toad",3,[2,7,4,6],"Ember"],["Tin Beetle",3,[4,5,7,3],""],["Moss Ox",3,[5,4,3,8],""],["Night Owl",5,[5,9,10,4],""],["Salt Crab",3,[7,2,6,4],"Tide"]],[],"XXXXXOOOOO",[0,5,1,-1,-1,-1,-1,-1,-1],"XOX......",[0,0],1,null,2,"standard",[["Tide","14231253263726448385"],["Ember","1241323652327465a648"],["","366253457335438559a4"]]],false,null,0,0],"moves":[[3,0,"2@1,3",true,null,null,"Fog Heron at 1,3"]],"cues_until":1798193241.929344,"clocks":[[259200,259200],1798193241.5717623]}]');
INSERT INTO "events" VALUES('D79V86QR',5,0,1.79819324301603579519e+09,'[{"talk":{"count":9,"chat":[{"n":9,"text":"à toi","to":3,"speaker":0,"by":"Ada"}]},"last_ids":[11,3],"heard":[9,0]},{}]');
INSERT INTO "events" VALUES('33PMFKQX',0,1,1.79819324336192607879e+09,'[{"code":"33PMFKQX","spec":{"game":"classic","options":{},"first":"me"},"seats":[{"name":"Ada","person":{"id":14,"name":"Ada","epoch":1,"node":"b5fb4fab"}},{"name":"Yacine","bot":"amateur"}],"score":{},"round":{"number":1,"seal":{"terms":{"first":"me","clock":"none","cheats":true,"hack":false},"terms_hash":"7b9709fca451e0aef9ecbe0f75d2c4a409975f0ae711dc76605f63b8d2d359e7","commitment":"6a64111733cbdd568494730a67ca310426c5c88f5153681eae5b2d2035628aed","seed":"c0081a52fde84be6c9cb26a3b2cb2a6eb2acabbca8f1b0e9881595b52c730086","key":"c482c457846a8d71d3b5c4bce5d08cf0ba8eb1a0d7545f6d5b7dcde2f1f944e5"},"lineup":[{"name":"Ada","seat":0},{"name":"Yacine","bot":"amateur","seat":1}],"position":[[".........","X",1,null],false,null,0,0]},"talk":{"count":2,"notes":[{"n":1,"text":"Game 1. Score: Ada 0, Yacine 0, draws 0. Ada plays X."}],"chat":[{"n":2,"text":"You can''t read my plan, Ada. Not even I can.","to":3,"speaker":1,"by":"Yacine"}]},"bot_seed":"c068b84dd730d5928338098fd77f576b25e87df742db3283dd2d8b4fef8007b0","stage":"playing","seq":1,"last_ids":[1,0],"heard":[0,0],"expires_at":1798798041.9929712}]');
INSERT INTO "events" VALUES('33PMFKQX',1,0,1.7981932433858780861e+09,'[{"seq":2,"last_ids":[2,0],"heard":[2,0]},{"position":[["....X....","O",2,4],false,null,0,0],"moves":[[1,0,"2,2",false,null,null,null]],"bot_due":1798193242.0170066}]');
INSERT INTO "events" VALUES('33PMFKQX',2,0,1.79819324340137815477e+09,'[{"seq":3},{"position":[["..O.X....","X",3,2],false,null,0,0],"moves":[[2,1,"1,3",false,null,null,null]],"bot_due":null}]');
INSERT INTO "events" VALUES('33PMFKQX',3,0,1.79819324341702294349e+09,'[{"round":{"number":1,"seal":{"terms":{"first":"me","clock":"none","cheats":true,"hack":false},"terms_hash":"7b9709fca451e0aef9ecbe0f75d2c4a409975f0ae711dc76605f63b8d2d359e7","commitment":"6a64111733cbdd568494730a67ca310426c5c88f5153681eae5b2d2035628aed","seed":"c0081a52fde84be6c9cb26a3b2cb2a6eb2acabbca8f1b0e9881595b52c730086","key":"c482c457846a8d71d3b5c4bce5d08cf0ba8eb1a0d7545f6d5b7dcde2f1f944e5"},"lineup":[{"name":"Ada","seat":0},{"name":"Yacine","bot":"amateur","seat":1}],"position":[[".........","X",1,null],false,null,0,0],"undone":1,"assisted":true,"used":{}},"talk":{"count":4,"notes":[{"n":3,"text":"Ada takes a move back."},{"n":4,"text":"This game is now assisted, and counts in no progress."}]},"seq":4,"last_ids":[3,0]},{}]');
INSERT INTO "events" VALUES('33PMFKQX',4,0,1.79819324390559768678e+09,'[{"talk":{"count":5,"notes":[{"n":5,"text":"Hint: 3,3.","to":1}]},"last_ids":[4,0]},{"hint":[4,0,"3,3"]}]');
INSERT INTO "events" VALUES('9FWBKN7H',0,1,1.79819324415588450427e+09,'[{"code":"9FWBKN7H","spec":{"game":"classic","options":{},"one_screen":"Bob"},"seats":[{"name":"Ada","person":{"id":15,"name":"Ada","epoch":1,"node":"b5fb4fab"}},{"name":"Bob","person":{"id":15,"name":"Ada","epoch":1,"node":"b5fb4fab"}}],"score":{},"round":{"number":1,"seal":{"terms":{"first":"toss","clock":"none","cheats":true,"hack":false},"terms_hash":"f01ea6acd7fa0629b8df338ea83b6f5c6d32b62265a214d61bbf7ae44ab522aa","commitment":"046aef2b9f917b2acb2a8c749e22daaabf4100e6e9bb4773e96fe4045abd4eba","seed":"c4df6c346299ec503ca6a4efaddcb6c4ed1a3d989ae8d4d6971abe7cc479f778","key":"5602f771a4d2cd76b474f8af858ad97ec22b1d747060a267ef43f5e3668c2615"},"lineup":[{"name":"Bob","seat":1},{"name":"Ada","seat":0}],"x_seat":1,"position":[[".........","X",1,null],false,null,0,0],"chance":[["toss",100,46]]},"talk":{"count":1,"notes":[{"n":1,"text":"Game 1. Score: Ada 0, Bob 0, draws 0. Bob wins the toss and plays X."}]},"bot_seed":"2cba35fa6127bf3a232fc79bd8d8011e1e26c689a0966bb17848e0fb36b2419f","stage":"playing","seq":1,"last_ids":[1,0],"heard":[0,0],"expires_at":1798798042.109413,"holder":1}]');
INSERT INTO "events" VALUES('9FWBKN7H',1,0,1.79819324426840686801e+09,'[{"seq":2,"last_ids":[2,2],"holder":0},{"position":[["....X....","O",2,4],false,null,0,0],"moves":[[1,1,"2,2",false,null,null,null]]}]');
INSERT INTO "events" VALUES('W3DPFJPG',0,1,1.79819324462902402879e+09,'[{"code":"W3DPFJPG","spec":{"game":"classic","options":{},"cheats":false,"hack":false,"aids":false,"kind":"exercise","start":{"state":["O...XO..X","X",5,5],"side":"X","version":1},"exercise":{"name":"18988bfb493a","source":"shipped","turns":2,"line":[["3,1"],["1,3"],["3,2"]],"grade":1}},"seats":[{"name":"Ada","person":{"id":16,"name":"Ada","epoch":1,"node":"b5fb4fab"}},{"name":"Coach","bot":"legend"}],"score":{},"round":{"number":1,"seal":{"terms":{"first":"me","clock":"none","cheats":false,"hack":false,"start":"18988bfb493a55faca51296108c65aa2eaf1dc20e4e1fe621f2e328c433d9a4f"},"terms_hash":"7564e8ddbf654b6e47551dda23208a5e29800aaae37314a68f629c1634a492b1","commitment":"c1b0e60bc4fdcdee428e49e0a0f1eebdfc0332e34b0bf0b7cc438d9f94569ce2","seed":"e1ae6c9a46a0e348975fc837b746af75d59153158533d2085ac435ebdcbf8481","key":"c68ea40796a994f5f7cdc926df4ec4940a534fc1db16c747f4d8a69de1a56425"},"lineup":[{"name":"Ada","seat":0},{"name":"Coach","bot":"legend","seat":1}],"position":[["O...XO..X","X",5,5],false,null,0,0]},"talk":{},"bot_seed":"3c3c1b1bbfb2a3fc4abe30291c5f2cfcef8527b888ebbbecdb18173317b2aa22","stage":"playing","seq":1,"last_ids":[1,0],"heard":[0,0],"expires_at":1798798042.6007855}]');
INSERT INTO "events" VALUES('EAXWE3NB',0,1,1.79819324510219073296e+09,'[{"code":"EAXWE3NB","spec":{"game":"classic","options":{},"cheats":false,"hack":false,"aids":false,"kind":"exercise","start":{"state":["XX.OO....","X",5,null],"side":"X","version":1},"exercise":{"name":"line","source":"lesson","turns":1,"line":[["1,3"]],"grade":0}},"seats":[{"name":"Ada","person":{"id":17,"name":"Ada","epoch":1,"node":"b5fb4fab"}},{"name":"Coach","bot":"beginner"}],"score":{},"round":{"number":1,"seal":{"terms":{"first":"me","clock":"none","cheats":false,"hack":false,"start":"0756a85d97193b17ea2afb28663262be7294a10b4f0d691a252ae63acd86d8e7"},"terms_hash":"b4cb63a42ad8d7ea901c93a91f8a11042fbb72ed98652589d62a5212031d3b10","commitment":"24907930cfb926bb7b2d4d58d0dfb9d404678efc3d27dad0ed3094717142fba2","seed":"c26a14daa6c060a011d54f65a36a73734f779df2b894e62b056024982116039f","key":"cbd91602ff3ac948887876e33d4261d3014085ddbf45db6ef1d55b49b839dae7"},"lineup":[{"name":"Ada","seat":0},{"name":"Coach","bot":"beginner","seat":1}],"position":[["XX.OO....","X",5,null],false,null,0,0]},"talk":{},"bot_seed":"131caa08a450b019eb08bcdf569057ec7bc9892245fb0b0380997776900638b0","stage":"playing","seq":1,"last_ids":[1,0],"heard":[0,0],"expires_at":1798798043.0815942}]');
INSERT INTO "events" VALUES('CVDF4TXY',0,1,1.79819324612460350993e+09,'[{"code":"CVDF4TXY","spec":{"game":"classic","options":{},"first":"me","clock":"none","cheats":false,"hack":false,"listed":true,"aids":false,"binding":true,"forfeit_seconds":180,"kind":"tournament","ref":"XGK4PKXQ"},"seats":[{"name":"Di","person":{"id":18,"name":"Di","epoch":1},"away":true,"stepped_away":true,"called":true},{"name":"Ed","person":{"id":19,"name":"Ed","epoch":1},"away":true,"stepped_away":true,"called":true}],"score":{},"round":{},"talk":{},"bot_seed":"7d1de41d1d8ff3aea8f7f8f274d7af312e2f38b5736b45e1f3a23401d0665991","last_ids":[0,0],"heard":[0,0],"expires_at":1798798044.105922,"forfeit_at":1798193424.105922}]');
INSERT INTO "events" VALUES('CVDF4TXY',1,0,1.79819324618578433986e+09,'[{"seats":[{"name":"Di","person":{"id":18,"name":"Di","epoch":1},"away":true,"stepped_away":true,"called":true},{"name":"Ed","person":{"id":19,"name":"Ed","epoch":1,"node":"b5fb4fab"}}]},{}]');
INSERT INTO "events" VALUES('CVDF4TXY',2,0,1.79819324627713227277e+09,'[{"seats":[{"name":"Di","person":{"id":18,"name":"Di","epoch":1,"node":"b5fb4fab"}},{"name":"Ed","person":{"id":19,"name":"Ed","epoch":1,"node":"b5fb4fab"}}],"round":{"number":1,"seal":{"terms":{"first":"me","clock":"none","cheats":false,"hack":false},"terms_hash":"fc7c2238e72e6feb06325c6e1b07a96c1b48b3688edee0ee6a670e0cb7faa583","commitment":"4fd3bbcc1b9b989106db16c5246a8081f579f7ddf0cd176b698771f558fec51a","seed":"1417eecbce883a2d89eb64d7615d4907bffd3158b9949e732d8007fa8d6f3f35","key":"f81f15a2156399bacfbd1bc0849d3a7386c2dd349117c65509684ce2b7dba15c"},"lineup":[{"name":"Di","seat":0},{"name":"Ed","seat":1}],"position":[[".........","X",1,null],false,null,0,0]},"talk":{"count":1,"notes":[{"n":1,"text":"Game 1. Score: Di 0, Ed 0, draws 0. Di plays X."}]},"stage":"playing","seq":1,"forfeit_at":1798193424.253394},{}]');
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
INSERT INTO "exercises" VALUES(16,'classic','18988bfb493a',1,1,1.79819324469995284079e+09,0,NULL,NULL);
INSERT INTO "exercises" VALUES(17,'classic','line',0,1,1.79819324511825346943e+09,0,NULL,NULL);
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
INSERT INTO "games" VALUES('E9TVJKT6',1,7,'classic',1.79819323547524523732e+09,'Rated Ada','Rated Bob',1,'three in a row','{"format":1,"game":"classic","rules_version":1,"options":{"first":"toss","clock":"none","cheats":false,"hack":false},"players":{"X":{"name":"Rated Bob","seat":1},"O":{"name":"Rated Ada","seat":0}},"actions":["1,1","2,1","1,2","2,2","1,3"],"result":{"winner":"X","reason":"three in a row"},"chance":[["toss",100,24]],"proof":{"version":1,"commitment":"be08b18f5377c322ef1da347c7b04d9194a6639ef452d9473d66d68abf966f68","seed":"584a9db81922556346ffc73a4c3660456202deaa3ba2d5e148a9834d47218e85","entropy":["",""],"key":"6c8da015561927f87076993d168c9434cb3351d65a61e29fd1261476ca3bb7c6"}}',NULL,0);
INSERT INTO "games" VALUES('THJ88BX3',1,9,'classic',1.79819323585899019241e+09,'Cy','Clément',NULL,'a full board','{"format":1,"game":"classic","rules_version":1,"options":{"first":"toss","clock":"none","cheats":true,"hack":false},"players":{"X":{"name":"Clément","bot":"beginner","seat":1},"O":{"name":"Cy","seat":0}},"actions":["1,1","2,1","1,2","3,2","2,3","1,3","2,2","3,3","3,1"],"result":{"winner":null,"reason":"a full board"},"chance":[["toss",100,12]],"proof":{"version":1,"commitment":"9819db25c7dc0b89ad821a10b132ea4fd1b1a3544212cca8771cded92c80c25f","seed":"1870da956a03ea4f49ca9f3ca5e0cd1390577bb5c1a7497412877b6be18c049a","entropy":["",""],"key":"2e9220dc1fa0e60ea41946cfe5580c08f698d47d7696a9304ec69032b9479aa0"}}',NULL,0);
INSERT INTO "games" VALUES('FKEAP7A7',1,9,'classic',1.7981932366537966728e+09,'Cy','Sparky',0,'three in a row','{"format":1,"game":"classic","rules_version":1,"options":{"first":"toss","clock":"none","cheats":true,"hack":false},"players":{"X":{"name":"Cy","seat":0},"O":{"name":"Sparky","bot":"amateur","seat":1,"strength":2.0}},"actions":["1,3","1,1","3,1","2,1","1,2","3,2","2,3","2,2","3,3"],"result":{"winner":"X","reason":"three in a row"},"chance":[["toss",100,94]],"proof":{"version":1,"commitment":"26bafe1262e1271f1489cb84b10ebfb81f869f2946aad45443e20fba200ef3ee","seed":"80465d87bd18d1cca52e47d1376de2b95da95eb57d52719235d5532f57ec716b","entropy":["",""],"key":"fad9845a16ab65060d1837556a5d9037ef399b94cab67b65b6fb69911ae3721f"}}',NULL,0);
CREATE TABLE nodes (
	id TEXT NOT NULL, 
	beat_at DOUBLE NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "nodes" VALUES('b5fb4fab',1.79819324427400517463e+09);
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
INSERT INTO "opponents" VALUES(1,2,0,0,1,1.79819323547518968584e+09,'classic','{"game":"classic","options":{},"rated":true}');
INSERT INTO "opponents" VALUES(2,1,1,0,0,1.79819323547518968584e+09,'classic','{"game":"classic","options":{},"rated":true}');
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
	UNIQUE (token_hash)
);
INSERT INTO "players" VALUES(1,'3295c0c35ce6222ef7fe70d5728b39b4b5e51a8586eb155979a542276e1d0e12','Rated Ada',1,5,NULL,'{}','{}',NULL,'127.0.0.1',0,'',1.79819323514938139915e+09,1.79819323550207209585e+09,'ratedada','b5fb4fab',1,0,NULL,1.79819323541873049739e+09);
INSERT INTO "players" VALUES(2,'274378e01b51a36c660898aed904dd860cfe731405ebff197656ad80259d119e','Rated Bob',1,5,NULL,'{}','{}',NULL,'127.0.0.1',0,'',1.79819323527710199354e+09,1.79819323552728772158e+09,'ratedbob','b5fb4fab',0,0,NULL,1.79819323552728772158e+09);
INSERT INTO "players" VALUES(3,'64152d0699e76716102860fbb220f4b13f9a5e6384c61276387501544175d7b2','Cy',1,14,NULL,'{"step":1}','{}','{"options":{"gomoku":{"size":"13"}}}','127.0.0.1',0,'',1.79819323554022240637e+09,1.79819323680395317084e+09,'cy','b5fb4fab',0,0,NULL,NULL);
INSERT INTO "players" VALUES(4,'d866590217e990dfd9fa9b86d506b22fa1a90b29fe2e530101354b8f913a16e4','Ada',1,0,'EDMBCP33','','{}',NULL,'127.0.0.1',0,'',1.79819323873341107363e+09,NULL,'ada','b5fb4fab',0,0,NULL,NULL);
INSERT INTO "players" VALUES(5,'f93dcb38c6bb9266ec76feb2808c976ce5b87ebe87a9e63426ff703659966713','Bob',1,0,'EDMBCP33','','{}',NULL,'127.0.0.1',0,'',1.79819323883362579353e+09,NULL,'bob','b5fb4fab',0,0,NULL,NULL);
INSERT INTO "players" VALUES(6,'e875e8116e5c333e5f228e37cffaa06ccb5f6ca6f5d27b61afc293329ab5761f','Ada',1,0,'YFEAYBVR','','{}',NULL,'127.0.0.1',0,'',1.79819323960003900524e+09,NULL,'ada','b5fb4fab',0,0,NULL,NULL);
INSERT INTO "players" VALUES(7,'1cd24254b3c81c8a8f410f4834aa88f38e9d92a589448ca478ca5bc77795e8c7','Bob',1,0,'YFEAYBVR','','{}',NULL,'127.0.0.1',0,'',1.79819323967740917207e+09,NULL,'bob','b5fb4fab',0,0,NULL,NULL);
INSERT INTO "players" VALUES(8,'07dd33a4c631e225efb7de4f103b4ad0ec1028c57d4b4c825dd075f333d77b49','Ada',1,0,'NRPXMBC4','','{}',NULL,'127.0.0.1',0,'',1.79819324094046211238e+09,NULL,'ada','b5fb4fab',0,0,NULL,NULL);
INSERT INTO "players" VALUES(9,'639dc610cfdadbe62f931f7419e74ebc6a559b4bf9473795eb57e6366c2d7172','Bob',1,0,'NRPXMBC4','','{}',NULL,'127.0.0.1',0,'',1.79819324100748181337e+09,NULL,'bob','b5fb4fab',0,0,NULL,NULL);
INSERT INTO "players" VALUES(10,'871f57d33bcd202968f89de6a97ac6cf4da276536e2c04d7f670859dacf33d1e','Ada',1,0,'KBAXDX4Y','','{}',NULL,'127.0.0.1',0,'',1.79819324147960662844e+09,NULL,'ada','b5fb4fab',0,0,NULL,NULL);
INSERT INTO "players" VALUES(11,'25cd74e349dc363e55759640a733a742f589e09cf01574000ab008a556cd82de','Bob',1,0,'KBAXDX4Y','','{}',NULL,'127.0.0.1',0,'',1.79819324153077626229e+09,NULL,'bob','b5fb4fab',0,0,NULL,NULL);
INSERT INTO "players" VALUES(12,'fb17e2771f0b5969011c6a969c9741f99c87d19df47c896ce18e8d02c6fc8290','Ada',1,0,'D79V86QR','','{}',NULL,'127.0.0.1',0,'',1.7981932423237228394e+09,NULL,'ada','b5fb4fab',0,0,NULL,NULL);
INSERT INTO "players" VALUES(13,'27c5a66ad8f262abe871c96bce0c415f18de6f51f0108fcdcf3b5f194d8c3869','Bob',1,0,'D79V86QR','','{}',NULL,'127.0.0.1',0,'',1.7981932424067492485e+09,NULL,'bob','b5fb4fab',0,0,NULL,NULL);
INSERT INTO "players" VALUES(14,'e627146d90f8fbf2500ca49d2cbaff7bde3eafb4ee07d09c663589ba7738f9d8','Ada',1,0,'33PMFKQX','','{}',NULL,'127.0.0.1',0,'',1.79819324333622479437e+09,NULL,'ada','b5fb4fab',0,0,NULL,NULL);
INSERT INTO "players" VALUES(15,'e81acd228f9c0b33b2387ec5a9f919cf4ce3deea117a01003adc6510af94e497','Ada',1,1,'9FWBKN7H','','{}','{"partner":"Bob"}','127.0.0.1',0,'',1.79819324408901333811e+09,NULL,'ada','b5fb4fab',0,0,NULL,NULL);
INSERT INTO "players" VALUES(16,'79cc54713238f72c72702646582ec3fa44c2bd8e200565fced649ee2c5fb86a6','Ada',1,1,'W3DPFJPG','','{}','{"exercise_table":"W3DPFJPG"}','127.0.0.1',0,'',1.79819324437238407137e+09,NULL,'ada','b5fb4fab',0,0,NULL,NULL);
INSERT INTO "players" VALUES(17,'7172f9cc4b8f3f3f398902d592e121116f8ffd0fda32fb93bc915e86e3bad49c','Ada',1,1,'EAXWE3NB','','{}','{"exercise_table":"EAXWE3NB"}','127.0.0.1',0,'',1.79819324497074651721e+09,NULL,'ada','b5fb4fab',0,0,NULL,NULL);
INSERT INTO "players" VALUES(18,'304c3b4ad591710a8fd6b3b8ed552fef2306dbe011798d53a5c158eeca340a39','Di',1,3,'CVDF4TXY','{}','{}',NULL,'127.0.0.1',0,'',1.79819324529819416997e+09,1.79819324612520217892e+09,'dl','b5fb4fab',0,0,NULL,NULL);
INSERT INTO "players" VALUES(19,'b4597e8c1e9cef4546a77f96b5bf1545ff87e3bad105f5ff89ee57fb29dfddca','Ed',1,1,'CVDF4TXY','{}','{}',NULL,'127.0.0.1',0,'',1.79819324536981272697e+09,1.79819324612543344501e+09,'ed','b5fb4fab',0,0,NULL,NULL);
INSERT INTO "players" VALUES(20,'5da31f6cc70fab5110730d869910381e9db3fdc0518d5fbd956f58b8eb02869e','Flo',1,1,NULL,'{"page":"/t/XGK4PKXQ"}','{}',NULL,'127.0.0.1',0,'',1.79819324540506839758e+09,NULL,'flo','b5fb4fab',0,0,NULL,NULL);
CREATE TABLE rated_pairs (
	low BIGINT NOT NULL, 
	high BIGINT NOT NULL, 
	game TEXT NOT NULL, 
	counted INTEGER NOT NULL, 
	since DOUBLE NOT NULL, 
	PRIMARY KEY (low, high, game)
);
INSERT INTO "rated_pairs" VALUES(1,2,'classic',1,1.79819323548023605346e+09);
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
INSERT INTO "seats" VALUES('E9TVJKT6',0,1,'left');
INSERT INTO "seats" VALUES('E9TVJKT6',1,2,'left');
INSERT INTO "seats" VALUES('THJ88BX3',0,3,'left');
INSERT INTO "seats" VALUES('FKEAP7A7',0,3,'left');
INSERT INTO "seats" VALUES('EDMBCP33',0,4,'here');
INSERT INTO "seats" VALUES('EDMBCP33',1,5,'here');
INSERT INTO "seats" VALUES('YFEAYBVR',0,6,'here');
INSERT INTO "seats" VALUES('YFEAYBVR',1,7,'here');
INSERT INTO "seats" VALUES('NRPXMBC4',0,8,'here');
INSERT INTO "seats" VALUES('NRPXMBC4',1,9,'here');
INSERT INTO "seats" VALUES('KBAXDX4Y',0,10,'here');
INSERT INTO "seats" VALUES('KBAXDX4Y',1,11,'here');
INSERT INTO "seats" VALUES('D79V86QR',0,12,'here');
INSERT INTO "seats" VALUES('D79V86QR',1,13,'here');
INSERT INTO "seats" VALUES('33PMFKQX',0,14,'here');
INSERT INTO "seats" VALUES('9FWBKN7H',0,15,'here');
INSERT INTO "seats" VALUES('W3DPFJPG',0,16,'here');
INSERT INTO "seats" VALUES('EAXWE3NB',0,17,'here');
INSERT INTO "seats" VALUES('CVDF4TXY',0,18,'here');
INSERT INTO "seats" VALUES('CVDF4TXY',1,19,'here');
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
INSERT INTO "tables" VALUES('E9TVJKT6','classic','closed',0,'b5fb4fab','Rated Ada v Rated Bob',NULL,NULL,1.79819323543037557604e+09,1.79819323550130319598e+09);
INSERT INTO "tables" VALUES('THJ88BX3','classic','closed',0,'b5fb4fab','Cy v Clément',NULL,NULL,1.798193235692214489e+09,1.79819323591758489606e+09);
INSERT INTO "tables" VALUES('FKEAP7A7','classic','closed',0,'b5fb4fab','Cy v Sparky',NULL,NULL,1.79819323608438324927e+09,1.7981932368032710552e+09);
INSERT INTO "tables" VALUES('EDMBCP33','classic','active',0,'b5fb4fab','Ada v Bob',NULL,1.79845243793636608122e+09,1.79819323899248313908e+09,NULL);
INSERT INTO "tables" VALUES('YFEAYBVR','party','active',0,'b5fb4fab','Ada v Bob',NULL,1.79845243902055287356e+09,1.79819323980539870263e+09,NULL);
INSERT INTO "tables" VALUES('NRPXMBC4','gomoku','active',0,'b5fb4fab','Ada v Bob',NULL,1.79845243991961979863e+09,1.79819324103055214886e+09,NULL);
INSERT INTO "tables" VALUES('KBAXDX4Y','tactics','active',0,'b5fb4fab','Ada v Bob',NULL,1.79845244062872838971e+09,1.79819324161211895941e+09,NULL);
INSERT INTO "tables" VALUES('D79V86QR','triad','active',0,'b5fb4fab','Ada v Bob',NULL,1.79845244157176232342e+09,1.7981932424780087471e+09,NULL);
INSERT INTO "tables" VALUES('33PMFKQX','classic','active',0,'b5fb4fab','Ada v Yacine',NULL,1.79879804199297118182e+09,1.79819324336192607879e+09,NULL);
INSERT INTO "tables" VALUES('9FWBKN7H','classic','active',0,'b5fb4fab','Ada v Bob',NULL,1.79879804210941290857e+09,1.79819324415588450427e+09,NULL);
INSERT INTO "tables" VALUES('W3DPFJPG','classic','active',0,'b5fb4fab','Ada v Coach',NULL,1.79879804260078549386e+09,1.79819324462902402879e+09,NULL);
INSERT INTO "tables" VALUES('EAXWE3NB','classic','active',0,'b5fb4fab','Ada v Coach',NULL,1.7987980430815942287e+09,1.79819324510219073296e+09,NULL);
INSERT INTO "tables" VALUES('CVDF4TXY','classic','active',1,'b5fb4fab','Di v Ed',NULL,1.79819342425339388845e+09,1.79819324612460350993e+09,NULL);
CREATE TABLE tallies (
	player BIGINT NOT NULL, 
	game TEXT NOT NULL, 
	level TEXT NOT NULL, 
	wins INTEGER NOT NULL, 
	draws INTEGER NOT NULL, 
	losses INTEGER NOT NULL, 
	PRIMARY KEY (player, game, level)
);
INSERT INTO "tallies" VALUES(3,'classic','beginner',0,1,0);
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
INSERT INTO "tournaments" VALUES('XGK4PKXQ',18,'classic','swiss',1,'running',3,6,'{"code":"XGK4PKXQ","organiser":18,"terms":{"game":"classic","options":{},"clock":"none","system":"swiss","rounds":2,"no_show":180,"pause":5,"bot":null,"public":true},"stage":"running","entrants":[{"player":18},{"player":19},{"player":20}],"rounds":[[[18,19,"CVDF4TXY",null,false,false],[20,null,null,"x",false,false]]],"seated":1,"news":[{"number":1,"at":1798193244.036747,"text":"You have no opponent in round 1, and get the point.","to":[20]}]}',NULL,1.79819324412935423844e+09,1.79819324543861246111e+09,NULL);
CREATE TABLE uptime (
	id INTEGER NOT NULL, 
	beat_at DOUBLE NOT NULL, 
	lost DOUBLE NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "uptime" VALUES(1,1.79819324628563714024e+09,2.01163196563720703125e+00);
CREATE INDEX ix_players_touched_at ON players (touched_at);
CREATE INDEX ix_players_name_key ON players (name_key);
CREATE INDEX ix_players_online ON players (node, hidden, seen_at);
CREATE INDEX ix_tables_stage ON tables (stage, public, opened_at);
CREATE INDEX ix_tables_closed_at ON tables (closed_at);
CREATE INDEX ix_tables_due ON tables (due);
CREATE INDEX ix_ratings_points ON ratings (game, points);
CREATE INDEX ix_tournaments_stage ON tournaments (stage);
CREATE INDEX ix_tournaments_changed_at ON tournaments (changed_at);
CREATE INDEX ix_tournaments_due ON tournaments (due);
CREATE INDEX ix_tournaments_organiser ON tournaments (organiser);
CREATE INDEX ix_tournaments_closed_at ON tournaments (closed_at);
CREATE INDEX ix_blocks_blocked ON blocks (blocked);
CREATE INDEX ix_challenges_due ON challenges (due);
CREATE INDEX ix_challenges_challenged ON challenges (challenged);
CREATE INDEX ix_challenges_code ON challenges (code);
CREATE INDEX ix_spare_tokens_player ON spare_tokens (player);
CREATE INDEX ix_ssh_keys_player ON ssh_keys (player);
CREATE INDEX ix_seats_player ON seats (player, status);
CREATE INDEX ix_entrants_player ON entrants (player);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('players',20);
COMMIT;
