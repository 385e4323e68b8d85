BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE alerts (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	version INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	patient_id INTEGER, 
	phone_id INTEGER, 
	open_key TEXT, 
	state TEXT NOT NULL, 
	level TEXT, 
	reasons JSON NOT NULL, 
	paging BOOLEAN NOT NULL, 
	paged_for JSON NOT NULL, 
	paged_spo2 INTEGER, 
	step INTEGER NOT NULL, 
	rounds INTEGER NOT NULL, 
	due_at DATETIME, 
	owner_id INTEGER, 
	paged_id INTEGER, 
	notice_at DATETIME, 
	opened_at DATETIME NOT NULL, 
	first_paged_at DATETIME, 
	accepted_at DATETIME, 
	closed_at DATETIME, 
	outcome TEXT, 
	CONSTRAINT ck_alerts_next_page_until_closed CHECK ((state = 'closed') = (due_at IS NULL)), 
	CONSTRAINT fk_alerts_owner_id FOREIGN KEY(owner_id) REFERENCES staff (id), 
	CONSTRAINT fk_alerts_paged_id FOREIGN KEY(paged_id) REFERENCES staff (id), 
	CONSTRAINT fk_alerts_patient_id FOREIGN KEY(patient_id) REFERENCES patients (id), 
	CONSTRAINT fk_alerts_phone_id FOREIGN KEY(phone_id) REFERENCES phones (id), 
	CONSTRAINT uq_alerts_open_key UNIQUE (open_key)
);
INSERT INTO "alerts" VALUES(1,5,'clinical',1,3,NULL,'closed','red','[{"code":"score:red","level":"red","text":"RECAP-O2 risk 19.8%"},{"code":"small_effort","level":"amber","text":"Breathless on small effort"}]',1,'["score:red"]',95,1,1,NULL,1,2,NULL,'2022-01-10 10:00:00.000000','2022-01-10 10:00:00.000000','2022-01-10 10:00:00.000000','2022-01-10 10:00:00.000000','seen_in_person');
INSERT INTO "alerts" VALUES(2,2,'silence',9,19,'silence:patient:9','open',NULL,'[{"code":"unfinished","level":"amber","text":"Stopped replying part-way through the check-in"}]',0,'[]',NULL,0,0,'2022-01-11 12:00:00.000000',NULL,NULL,NULL,'2022-01-10 23:00:00.000000',NULL,NULL,NULL,NULL);
INSERT INTO "alerts" VALUES(3,4,'clinical',11,23,NULL,'closed','red','[{"code":"spo2:not_repeated","level":"red","text":"Oxygen 94%, and no repeat reading"}]',1,'["spo2:not_repeated"]',94,1,1,NULL,1,2,NULL,'2022-01-11 08:25:00.000000','2022-01-11 09:25:00.000000','2022-01-11 09:28:00.000000','2022-01-11 09:28:00.000000','advice_given');
INSERT INTO "alerts" VALUES(4,2,'clinical',10,21,'clinical:patient:10','open','amber','[{"code":"no_reading","level":"amber","text":"Has an oximeter but gave no reading"}]',0,'[]',NULL,0,0,'2022-01-11 13:00:00.000000',NULL,NULL,'2022-01-11 09:30:00.000000','2022-01-11 09:00:00.000000',NULL,NULL,NULL,NULL);
INSERT INTO "alerts" VALUES(5,2,'silence',10,21,'silence:patient:10','open','amber','[{"code":"unfinished","level":"amber","text":"Stopped replying part-way through the check-in"}]',0,'[]',NULL,0,0,'2022-01-11 13:00:00.000000',NULL,NULL,'2022-01-11 09:30:00.000000','2022-01-11 09:00:00.000000',NULL,NULL,NULL,NULL);
INSERT INTO "alerts" VALUES(6,2,'call_due',7,15,'call_due:patient:7','open',NULL,'[{"code":"call_due","level":"amber","text":"Check-in due by telephone"}]',0,'[]',NULL,0,0,'2022-01-11 13:00:00.000000',NULL,NULL,'2022-01-11 09:30:00.000000','2022-01-11 09:00:00.000000',NULL,NULL,NULL,NULL);
INSERT INTO "alerts" VALUES(7,2,'opt_out',4,9,'opt_out:patient:4','open',NULL,'[{"code":"opt_out","level":"amber","text":"Opted out of messages"}]',0,'[]',NULL,0,0,'2022-01-11 13:28:00.000000',NULL,NULL,'2022-01-11 09:58:00.000000','2022-01-11 09:28:00.000000',NULL,NULL,NULL,NULL);
INSERT INTO "alerts" VALUES(8,3,'clinical',13,27,'clinical:patient:13','open','amber','[{"code":"spo2:low","level":"amber","text":"Oxygen 94%"}]',0,'[]',NULL,0,0,'2022-01-11 13:28:00.000000',NULL,NULL,'2022-01-11 09:58:00.000000','2022-01-11 09:28:00.000000',NULL,NULL,NULL,NULL);
INSERT INTO "alerts" VALUES(9,2,'unread',16,33,'unread:patient:16','open',NULL,'[{"code":"unread","level":"amber","text":"Sent a message that we could not read"}]',0,'[]',NULL,0,0,'2022-01-11 10:28:00.000000',NULL,NULL,'2022-01-11 09:58:00.000000','2022-01-11 09:28:00.000000',NULL,NULL,NULL,NULL);
INSERT INTO "alerts" VALUES(10,2,'unread',19,38,'unread:patient:19','open',NULL,'[{"code":"worrying","level":"amber","text":"Sent a message that we could not read, and that may be urgent"}]',0,'[]',NULL,0,0,'2022-01-11 09:43:10.000000',NULL,NULL,'2022-01-11 09:58:10.000000','2022-01-11 09:28:10.000000',NULL,NULL,NULL,NULL);
INSERT INTO "alerts" VALUES(11,6,'clinical',20,40,'clinical:patient:20','accepted','red','[{"code":"spo2:low_twice","level":"red","text":"Oxygen 94%, still low on the repeat"},{"code":"score:red","level":"red","text":"RECAP-O2 risk 25.5%"},{"code":"small_effort","level":"amber","text":"Breathless on small effort"}]',1,'["score:red","spo2:low_twice"]',94,1,2,'2022-01-11 10:28:10.000000',2,2,'2022-01-11 09:58:10.000000','2022-01-11 09:28:10.000000','2022-01-11 09:28:10.000000','2022-01-11 09:28:10.000000',NULL,NULL);
INSERT INTO "alerts" VALUES(12,2,'clinical',21,42,'clinical:patient:21','open','emergency','[{"code":"chest_pain","level":"emergency","text":"Chest pain"}]',1,'["chest_pain"]',NULL,1,1,'2022-01-11 09:33:10.000000',NULL,2,'2022-01-11 09:58:10.000000','2022-01-11 09:28:10.000000','2022-01-11 09:28:10.000000',NULL,NULL,NULL);
CREATE TABLE assessments (
	id INTEGER NOT NULL, 
	patient_id INTEGER NOT NULL, 
	check_in INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	given JSON NOT NULL, 
	level TEXT, 
	reasons JSON NOT NULL, 
	model TEXT, 
	published_risk FLOAT, 
	triage_risk FLOAT, 
	protocol_version TEXT NOT NULL, 
	CONSTRAINT pk_assessments PRIMARY KEY (id), 
	CONSTRAINT fk_assessments_patient_id FOREIGN KEY(patient_id) REFERENCES patients (id)
);
INSERT INTO "assessments" VALUES(1,1,1,'2022-01-10 10:00:00.000000','{"danger":false}',NULL,'[]',NULL,NULL,NULL,'riverside-1');
INSERT INTO "assessments" VALUES(2,1,1,'2022-01-10 10:00:00.000000','{"spo2":95,"pulse":80}','amber','[{"code":"score:amber","level":"amber","text":"RECAP-O2 risk 2.8%"}]','recap-o2',NULL,2.79225737840729966443e-02,'riverside-1');
INSERT INTO "assessments" VALUES(3,1,1,'2022-01-10 10:00:00.000000','{"breathlessness":"small_effort"}','amber','[{"code":"small_effort","level":"amber","text":"Breathless on small effort"},{"code":"score:amber","level":"amber","text":"RECAP-O2 risk 6.7%"}]','recap-o2',NULL,6.72324505878499900646e-02,'riverside-1');
INSERT INTO "assessments" VALUES(4,1,1,'2022-01-10 10:00:00.000000','{"fatigue":"too_tired"}','red','[{"code":"score:red","level":"red","text":"RECAP-O2 risk 19.8%"},{"code":"small_effort","level":"amber","text":"Breathless on small effort"}]','recap-o2',1.97816111441418113203e-01,1.97816111441418113203e-01,'riverside-1');
INSERT INTO "assessments" VALUES(5,1,1,'2022-01-10 10:00:00.000000','{"trend":"same_or_better"}','red','[{"code":"score:red","level":"red","text":"RECAP-O2 risk 19.8%"},{"code":"small_effort","level":"amber","text":"Breathless on small effort"}]','recap-o2',1.97816111441418113203e-01,1.97816111441418113203e-01,'riverside-1');
INSERT INTO "assessments" VALUES(6,1,1,'2022-01-10 10:00:00.000000','{"fever":"none"}','red','[{"code":"score:red","level":"red","text":"RECAP-O2 risk 19.8%"},{"code":"small_effort","level":"amber","text":"Breathless on small effort"}]','recap-o2',1.97816111441418113203e-01,1.97816111441418113203e-01,'riverside-1');
INSERT INTO "assessments" VALUES(7,1,1,'2022-01-10 10:00:00.000000','{"aches":"none"}','red','[{"code":"score:red","level":"red","text":"RECAP-O2 risk 19.8%"},{"code":"small_effort","level":"amber","text":"Breathless on small effort"}]','recap-o2',1.97816111441418113203e-01,1.97816111441418113203e-01,'riverside-1');
INSERT INTO "assessments" VALUES(8,1,1,'2022-01-10 10:00:00.000000','{"alertness":"usual"}','red','[{"code":"score:red","level":"red","text":"RECAP-O2 risk 19.8%"},{"code":"small_effort","level":"amber","text":"Breathless on small effort"}]','recap-o2',1.97816111441418113203e-01,1.97816111441418113203e-01,'riverside-1');
INSERT INTO "assessments" VALUES(9,1,1,'2022-01-10 10:00:00.000000','{"breathing_rate":16}','red','[{"code":"score:red","level":"red","text":"RECAP-O2 risk 19.8%"},{"code":"small_effort","level":"amber","text":"Breathless on small effort"}]','recap-o2',1.97816111441418113203e-01,1.97816111441418113203e-01,'riverside-1');
INSERT INTO "assessments" VALUES(10,2,1,'2022-01-10 10:00:00.000000','{"danger":false}',NULL,'[]',NULL,NULL,NULL,'riverside-1');
INSERT INTO "assessments" VALUES(11,2,1,'2022-01-10 10:00:00.000000','{"spo2":98,"pulse":70}',NULL,'[]','recap-o2',NULL,3.20446665755687179824e-03,'riverside-1');
INSERT INTO "assessments" VALUES(12,2,1,'2022-01-10 10:00:00.000000','{"breathlessness":"none"}',NULL,'[]','recap-o2',NULL,3.20446665755687179824e-03,'riverside-1');
INSERT INTO "assessments" VALUES(13,2,1,'2022-01-10 10:00:00.000000','{"fatigue":"none"}',NULL,'[]','recap-o2',3.20446665755687179824e-03,3.20446665755687179824e-03,'riverside-1');
INSERT INTO "assessments" VALUES(14,2,1,'2022-01-10 10:00:00.000000','{"fever":"none"}',NULL,'[]','recap-o2',3.20446665755687179824e-03,3.20446665755687179824e-03,'riverside-1');
INSERT INTO "assessments" VALUES(15,2,1,'2022-01-10 10:00:00.000000','{"aches":"none"}',NULL,'[]','recap-o2',3.20446665755687179824e-03,3.20446665755687179824e-03,'riverside-1');
INSERT INTO "assessments" VALUES(16,2,1,'2022-01-10 10:00:00.000000','{"alertness":"usual"}',NULL,'[]','recap-o2',3.20446665755687179824e-03,3.20446665755687179824e-03,'riverside-1');
INSERT INTO "assessments" VALUES(17,2,1,'2022-01-10 10:00:00.000000','{"spo2_after_steps":98}','green','[]','recap-o2',3.20446665755687179824e-03,3.20446665755687179824e-03,'riverside-1');
INSERT INTO "assessments" VALUES(18,3,1,'2022-01-10 10:00:00.000000','{"danger":false}',NULL,'[]',NULL,NULL,NULL,'riverside-1');
INSERT INTO "assessments" VALUES(19,3,1,'2022-01-10 10:00:00.000000','{"spo2":98,"pulse":70}',NULL,'[]','recap-o2',NULL,4.77298011476318378293e-03,'riverside-1');
INSERT INTO "assessments" VALUES(20,3,1,'2022-01-10 10:00:00.000000','{"breathlessness":"none"}',NULL,'[]','recap-o2',NULL,4.77298011476318378293e-03,'riverside-1');
INSERT INTO "assessments" VALUES(21,3,1,'2022-01-10 10:00:00.000000','{"fatigue":"none"}',NULL,'[]','recap-o2',4.77298011476318378293e-03,4.77298011476318378293e-03,'riverside-1');
INSERT INTO "assessments" VALUES(22,3,1,'2022-01-10 10:00:00.000000','{"fever":"none"}',NULL,'[]','recap-o2',4.77298011476318378293e-03,4.77298011476318378293e-03,'riverside-1');
INSERT INTO "assessments" VALUES(23,3,1,'2022-01-10 10:00:00.000000','{"aches":"none"}',NULL,'[]','recap-o2',4.77298011476318378293e-03,4.77298011476318378293e-03,'riverside-1');
INSERT INTO "assessments" VALUES(24,3,1,'2022-01-10 10:00:00.000000','{"alertness":"usual"}',NULL,'[]','recap-o2',4.77298011476318378293e-03,4.77298011476318378293e-03,'riverside-1');
INSERT INTO "assessments" VALUES(25,3,1,'2022-01-10 10:00:00.000000','{"spo2_after_steps":98}','green','[]','recap-o2',4.77298011476318378293e-03,4.77298011476318378293e-03,'riverside-1');
INSERT INTO "assessments" VALUES(26,4,1,'2022-01-10 10:00:00.000000','{"danger":false}',NULL,'[]',NULL,NULL,NULL,'riverside-1');
INSERT INTO "assessments" VALUES(27,4,1,'2022-01-10 10:00:00.000000','{"spo2":98,"pulse":70}',NULL,'[]','recap-o2',NULL,3.20446665755687179824e-03,'riverside-1');
INSERT INTO "assessments" VALUES(28,4,1,'2022-01-10 10:00:00.000000','{"breathlessness":"none"}',NULL,'[]','recap-o2',NULL,3.20446665755687179824e-03,'riverside-1');
INSERT INTO "assessments" VALUES(29,4,1,'2022-01-10 10:00:00.000000','{"fatigue":"none"}',NULL,'[]','recap-o2',3.20446665755687179824e-03,3.20446665755687179824e-03,'riverside-1');
INSERT INTO "assessments" VALUES(30,4,1,'2022-01-10 10:00:00.000000','{"fever":"none"}',NULL,'[]','recap-o2',3.20446665755687179824e-03,3.20446665755687179824e-03,'riverside-1');
INSERT INTO "assessments" VALUES(31,4,1,'2022-01-10 10:00:00.000000','{"aches":"none"}',NULL,'[]','recap-o2',3.20446665755687179824e-03,3.20446665755687179824e-03,'riverside-1');
INSERT INTO "assessments" VALUES(32,4,1,'2022-01-10 10:00:00.000000','{"alertness":"usual"}',NULL,'[]','recap-o2',3.20446665755687179824e-03,3.20446665755687179824e-03,'riverside-1');
INSERT INTO "assessments" VALUES(33,4,1,'2022-01-10 10:00:00.000000','{"spo2_after_steps":98}','green','[]','recap-o2',3.20446665755687179824e-03,3.20446665755687179824e-03,'riverside-1');
INSERT INTO "assessments" VALUES(34,5,1,'2022-01-10 10:00:00.000000','{"danger":false}',NULL,'[]',NULL,NULL,NULL,'riverside-1');
INSERT INTO "assessments" VALUES(35,5,1,'2022-01-10 10:00:00.000000','{"spo2":98,"pulse":70}',NULL,'[]','recap-o2',NULL,3.20446665755687179824e-03,'riverside-1');
INSERT INTO "assessments" VALUES(36,5,1,'2022-01-10 10:00:00.000000','{"breathlessness":"none"}',NULL,'[]','recap-o2',NULL,3.20446665755687179824e-03,'riverside-1');
INSERT INTO "assessments" VALUES(37,5,1,'2022-01-10 10:00:00.000000','{"fatigue":"none"}',NULL,'[]','recap-o2',3.20446665755687179824e-03,3.20446665755687179824e-03,'riverside-1');
INSERT INTO "assessments" VALUES(38,5,1,'2022-01-10 10:00:00.000000','{"fever":"none"}',NULL,'[]','recap-o2',3.20446665755687179824e-03,3.20446665755687179824e-03,'riverside-1');
INSERT INTO "assessments" VALUES(39,5,1,'2022-01-10 10:00:00.000000','{"aches":"none"}',NULL,'[]','recap-o2',3.20446665755687179824e-03,3.20446665755687179824e-03,'riverside-1');
INSERT INTO "assessments" VALUES(40,5,1,'2022-01-10 10:00:00.000000','{"alertness":"usual"}',NULL,'[]','recap-o2',3.20446665755687179824e-03,3.20446665755687179824e-03,'riverside-1');
INSERT INTO "assessments" VALUES(41,5,1,'2022-01-10 10:00:00.000000','{}','green','[]','recap-o2',3.20446665755687179824e-03,3.20446665755687179824e-03,'riverside-1');
INSERT INTO "assessments" VALUES(42,6,1,'2022-01-10 10:00:00.000000','{"danger":false}',NULL,'[]','recap-gp',NULL,1.53677055652755491926e-02,'riverside-1');
INSERT INTO "assessments" VALUES(43,6,1,'2022-01-10 10:00:00.000000','{"breathlessness":"none"}',NULL,'[]','recap-gp',NULL,1.53677055652755491926e-02,'riverside-1');
INSERT INTO "assessments" VALUES(44,6,1,'2022-01-10 10:00:00.000000','{"fatigue":"none"}',NULL,'[]','recap-gp',NULL,1.53677055652755491926e-02,'riverside-1');
INSERT INTO "assessments" VALUES(45,6,1,'2022-01-10 10:00:00.000000','{"fever":"none"}',NULL,'[]','recap-gp',8.83640046060771462699e-03,1.53677055652755491926e-02,'riverside-1');
INSERT INTO "assessments" VALUES(46,6,1,'2022-01-10 10:00:00.000000','{"aches":"none"}',NULL,'[]','recap-gp',8.83640046060771462699e-03,1.53677055652755491926e-02,'riverside-1');
INSERT INTO "assessments" VALUES(47,6,1,'2022-01-10 10:00:00.000000','{"alertness":"usual"}','green','[]','recap-gp',8.83640046060771462699e-03,1.53677055652755491926e-02,'riverside-1');
INSERT INTO "assessments" VALUES(48,7,1,'2022-01-10 10:00:00.000000','{"danger":false,"spo2":97,"breathlessness":"none","fatigue":"none"}','green','[]','recap-o2',4.45173366010361525046e-03,4.45173366010361525046e-03,'riverside-1');
INSERT INTO "assessments" VALUES(49,8,1,'2022-01-10 10:00:00.000000','{"danger":false}',NULL,'[]',NULL,NULL,NULL,'riverside-1');
INSERT INTO "assessments" VALUES(50,8,1,'2022-01-10 10:00:00.000000','{"spo2":98,"pulse":70}',NULL,'[]','recap-o2',NULL,3.20446665755687179824e-03,'riverside-1');
INSERT INTO "assessments" VALUES(51,8,1,'2022-01-10 10:00:00.000000','{"breathlessness":"none"}',NULL,'[]','recap-o2',NULL,3.20446665755687179824e-03,'riverside-1');
INSERT INTO "assessments" VALUES(52,8,1,'2022-01-10 10:00:00.000000','{"fatigue":"none"}',NULL,'[]','recap-o2',3.20446665755687179824e-03,3.20446665755687179824e-03,'riverside-1');
INSERT INTO "assessments" VALUES(53,8,1,'2022-01-10 10:00:00.000000','{"fever":"none"}',NULL,'[]','recap-o2',3.20446665755687179824e-03,3.20446665755687179824e-03,'riverside-1');
INSERT INTO "assessments" VALUES(54,8,1,'2022-01-10 10:00:00.000000','{"aches":"none"}',NULL,'[]','recap-o2',3.20446665755687179824e-03,3.20446665755687179824e-03,'riverside-1');
INSERT INTO "assessments" VALUES(55,8,1,'2022-01-10 10:00:00.000000','{"alertness":"usual"}',NULL,'[]','recap-o2',3.20446665755687179824e-03,3.20446665755687179824e-03,'riverside-1');
INSERT INTO "assessments" VALUES(56,8,1,'2022-01-10 10:00:00.000000','{"spo2_after_steps":98}','green','[]','recap-o2',3.20446665755687179824e-03,3.20446665755687179824e-03,'riverside-1');
INSERT INTO "assessments" VALUES(57,9,1,'2022-01-10 19:00:00.000000','{"danger":false}',NULL,'[]',NULL,NULL,NULL,'riverside-1');
INSERT INTO "assessments" VALUES(58,9,1,'2022-01-10 19:00:00.000000','{"spo2":98,"pulse":70}',NULL,'[]','recap-o2',NULL,3.20446665755687179824e-03,'riverside-1');
INSERT INTO "assessments" VALUES(59,9,1,'2022-01-10 23:00:00.000000','{}',NULL,'[]','recap-o2',NULL,3.20446665755687179824e-03,'riverside-1');
INSERT INTO "assessments" VALUES(60,10,1,'2022-01-11 05:00:00.000000','{"danger":false}',NULL,'[]',NULL,NULL,NULL,'riverside-1');
INSERT INTO "assessments" VALUES(61,11,1,'2022-01-11 08:25:00.000000','{"danger":false}',NULL,'[]',NULL,NULL,NULL,'riverside-1');
INSERT INTO "assessments" VALUES(62,11,1,'2022-01-11 08:25:00.000000','{"spo2":94,"pulse":80}','amber','[{"code":"spo2:low","level":"amber","text":"Oxygen 94%"}]','recap-o2',NULL,1.18911316443869718301e-02,'riverside-1');
INSERT INTO "assessments" VALUES(63,10,1,'2022-01-11 09:00:00.000000','{}','amber','[{"code":"no_reading","level":"amber","text":"Has an oximeter but gave no reading"}]','recap-gp',NULL,1.53677055652755491926e-02,'riverside-1');
INSERT INTO "assessments" VALUES(64,11,1,'2022-01-11 09:25:00.000000','{}','red','[{"code":"spo2:not_repeated","level":"red","text":"Oxygen 94%, and no repeat reading"}]','recap-o2',NULL,1.18911316443869718301e-02,'riverside-1');
INSERT INTO "assessments" VALUES(65,2,2,'2022-01-11 09:28:00.000000','{"danger":false}',NULL,'[]',NULL,NULL,NULL,'riverside-1');
INSERT INTO "assessments" VALUES(66,2,2,'2022-01-11 09:28:00.000000','{"spo2":97,"pulse":72}',NULL,'[]','recap-o2',NULL,4.45173366010361525046e-03,'riverside-1');
INSERT INTO "assessments" VALUES(67,13,1,'2022-01-11 09:28:00.000000','{"danger":false}',NULL,'[]',NULL,NULL,NULL,'riverside-1');
INSERT INTO "assessments" VALUES(68,13,1,'2022-01-11 09:28:00.000000','{"spo2":94,"pulse":80}','amber','[{"code":"spo2:low","level":"amber","text":"Oxygen 94%"}]','recap-o2',NULL,1.18911316443869718301e-02,'riverside-1');
INSERT INTO "assessments" VALUES(69,14,1,'2022-01-11 09:28:00.000000','{"danger":false}',NULL,'[]',NULL,NULL,NULL,'riverside-1');
INSERT INTO "assessments" VALUES(70,14,1,'2022-01-11 09:28:00.000000','{"spo2":98,"pulse":89}',NULL,'[]','recap-o2',NULL,3.20446665755687179824e-03,'riverside-1');
INSERT INTO "assessments" VALUES(71,15,1,'2022-01-11 09:28:00.000000','{"danger":false}',NULL,'[]',NULL,NULL,NULL,'riverside-1');
INSERT INTO "assessments" VALUES(72,15,1,'2022-01-11 09:28:00.000000','{"spo2":96,"pulse":70}',NULL,'[]','recap-o2',NULL,6.18146089161115443177e-03,'riverside-1');
INSERT INTO "assessments" VALUES(73,16,1,'2022-01-11 09:28:00.000000','{"danger":false}',NULL,'[]',NULL,NULL,NULL,'riverside-1');
INSERT INTO "assessments" VALUES(74,17,1,'2022-01-11 09:28:00.000000','{"danger":false}',NULL,'[]',NULL,NULL,NULL,'riverside-1');
INSERT INTO "assessments" VALUES(75,17,1,'2022-01-11 09:28:00.000000','{"spo2":98,"pulse":70}',NULL,'[]','recap-o2',NULL,3.20446665755687179824e-03,'riverside-1');
INSERT INTO "assessments" VALUES(76,17,1,'2022-01-11 09:28:00.000000','{"breathlessness":"none"}',NULL,'[]','recap-o2',NULL,3.20446665755687179824e-03,'riverside-1');
INSERT INTO "assessments" VALUES(77,17,1,'2022-01-11 09:28:00.000000','{"fatigue":"none"}',NULL,'[]','recap-o2',3.20446665755687179824e-03,3.20446665755687179824e-03,'riverside-1');
INSERT INTO "assessments" VALUES(78,17,1,'2022-01-11 09:28:00.000000','{"fever":"none"}',NULL,'[]','recap-o2',3.20446665755687179824e-03,3.20446665755687179824e-03,'riverside-1');
INSERT INTO "assessments" VALUES(79,17,1,'2022-01-11 09:28:00.000000','{"aches":"none"}',NULL,'[]','recap-o2',3.20446665755687179824e-03,3.20446665755687179824e-03,'riverside-1');
INSERT INTO "assessments" VALUES(80,17,1,'2022-01-11 09:28:00.000000','{"alertness":"usual"}',NULL,'[]','recap-o2',3.20446665755687179824e-03,3.20446665755687179824e-03,'riverside-1');
INSERT INTO "assessments" VALUES(81,17,1,'2022-01-11 09:28:00.000000','{"spo2_after_steps":98}','green','[]','recap-o2',3.20446665755687179824e-03,3.20446665755687179824e-03,'riverside-1');
INSERT INTO "assessments" VALUES(82,18,1,'2022-01-11 09:28:10.000000','{"danger":false}',NULL,'[]',NULL,NULL,NULL,'riverside-1');
INSERT INTO "assessments" VALUES(83,18,1,'2022-01-11 09:28:10.000000','{"spo2":98,"pulse":70}',NULL,'[]','recap-o2',NULL,3.91116952619185824502e-03,'riverside-1');
INSERT INTO "assessments" VALUES(84,18,1,'2022-01-11 09:28:10.000000','{"breathlessness":"none"}',NULL,'[]','recap-o2',NULL,3.91116952619185824502e-03,'riverside-1');
INSERT INTO "assessments" VALUES(85,18,1,'2022-01-11 09:28:10.000000','{"fatigue":"none"}',NULL,'[]','recap-o2',3.91116952619185824502e-03,3.91116952619185824502e-03,'riverside-1');
INSERT INTO "assessments" VALUES(86,18,1,'2022-01-11 09:28:10.000000','{"fever":"none"}',NULL,'[]','recap-o2',3.91116952619185824502e-03,3.91116952619185824502e-03,'riverside-1');
INSERT INTO "assessments" VALUES(87,18,1,'2022-01-11 09:28:10.000000','{"aches":"none"}',NULL,'[]','recap-o2',3.91116952619185824502e-03,3.91116952619185824502e-03,'riverside-1');
INSERT INTO "assessments" VALUES(88,18,1,'2022-01-11 09:28:10.000000','{"alertness":"usual"}',NULL,'[]','recap-o2',3.91116952619185824502e-03,3.91116952619185824502e-03,'riverside-1');
INSERT INTO "assessments" VALUES(89,18,1,'2022-01-11 09:28:10.000000','{"spo2_after_steps":98}','green','[]','recap-o2',3.91116952619185824502e-03,3.91116952619185824502e-03,'riverside-1');
INSERT INTO "assessments" VALUES(90,19,1,'2022-01-11 09:28:10.000000','{"danger":false}',NULL,'[]',NULL,NULL,NULL,'riverside-1');
INSERT INTO "assessments" VALUES(91,19,1,'2022-01-11 09:28:10.000000','{"spo2":98,"pulse":70}',NULL,'[]','recap-o2',NULL,3.20446665755687179824e-03,'riverside-1');
INSERT INTO "assessments" VALUES(92,19,1,'2022-01-11 09:28:10.000000','{"breathlessness":"none"}',NULL,'[]','recap-o2',NULL,3.20446665755687179824e-03,'riverside-1');
INSERT INTO "assessments" VALUES(93,19,1,'2022-01-11 09:28:10.000000','{"fatigue":"none"}',NULL,'[]','recap-o2',3.20446665755687179824e-03,3.20446665755687179824e-03,'riverside-1');
INSERT INTO "assessments" VALUES(94,19,1,'2022-01-11 09:28:10.000000','{"fever":"none"}',NULL,'[]','recap-o2',3.20446665755687179824e-03,3.20446665755687179824e-03,'riverside-1');
INSERT INTO "assessments" VALUES(95,19,1,'2022-01-11 09:28:10.000000','{"aches":"none"}',NULL,'[]','recap-o2',3.20446665755687179824e-03,3.20446665755687179824e-03,'riverside-1');
INSERT INTO "assessments" VALUES(96,19,1,'2022-01-11 09:28:10.000000','{"alertness":"usual"}',NULL,'[]','recap-o2',3.20446665755687179824e-03,3.20446665755687179824e-03,'riverside-1');
INSERT INTO "assessments" VALUES(97,19,1,'2022-01-11 09:28:10.000000','{"spo2_after_steps":98}','green','[]','recap-o2',3.20446665755687179824e-03,3.20446665755687179824e-03,'riverside-1');
INSERT INTO "assessments" VALUES(98,20,1,'2022-01-11 09:28:10.000000','{"danger":false}',NULL,'[]',NULL,NULL,NULL,'riverside-1');
INSERT INTO "assessments" VALUES(99,20,1,'2022-01-11 09:28:10.000000','{"spo2":94,"pulse":80}','amber','[{"code":"spo2:low","level":"amber","text":"Oxygen 94%"},{"code":"score:amber","level":"amber","text":"RECAP-O2 risk 3.8%"}]','recap-o2',NULL,3.84199855015652930179e-02,'riverside-1');
INSERT INTO "assessments" VALUES(100,20,1,'2022-01-11 09:28:10.000000','{"spo2":94,"pulse":80}','red','[{"code":"spo2:low_twice","level":"red","text":"Oxygen 94%, still low on the repeat"},{"code":"score:amber","level":"amber","text":"RECAP-O2 risk 3.8%"}]','recap-o2',NULL,3.84199855015652930179e-02,'riverside-1');
INSERT INTO "assessments" VALUES(101,20,1,'2022-01-11 09:28:10.000000','{"breathlessness":"small_effort"}','red','[{"code":"spo2:low_twice","level":"red","text":"Oxygen 94%, still low on the repeat"},{"code":"small_effort","level":"amber","text":"Breathless on small effort"},{"code":"score:amber","level":"amber","text":"RECAP-O2 risk 9.1%"}]','recap-o2',NULL,9.11229610148559382443e-02,'riverside-1');
INSERT INTO "assessments" VALUES(102,20,1,'2022-01-11 09:28:10.000000','{"fatigue":"too_tired"}','red','[{"code":"spo2:low_twice","level":"red","text":"Oxygen 94%, still low on the repeat"},{"code":"score:red","level":"red","text":"RECAP-O2 risk 25.5%"},{"code":"small_effort","level":"amber","text":"Breathless on small effort"}]','recap-o2',2.55403084172523553441e-01,2.55403084172523553441e-01,'riverside-1');
INSERT INTO "assessments" VALUES(103,20,1,'2022-01-11 09:28:10.000000','{"trend":"same_or_better"}','red','[{"code":"spo2:low_twice","level":"red","text":"Oxygen 94%, still low on the repeat"},{"code":"score:red","level":"red","text":"RECAP-O2 risk 25.5%"},{"code":"small_effort","level":"amber","text":"Breathless on small effort"}]','recap-o2',2.55403084172523553441e-01,2.55403084172523553441e-01,'riverside-1');
INSERT INTO "assessments" VALUES(104,20,1,'2022-01-11 09:28:10.000000','{"fever":"feverish"}','red','[{"code":"spo2:low_twice","level":"red","text":"Oxygen 94%, still low on the repeat"},{"code":"score:red","level":"red","text":"RECAP-O2 risk 25.5%"},{"code":"small_effort","level":"amber","text":"Breathless on small effort"}]','recap-o2',2.55403084172523553441e-01,2.55403084172523553441e-01,'riverside-1');
INSERT INTO "assessments" VALUES(105,20,1,'2022-01-11 09:28:10.000000','{"temperature":38.4}','red','[{"code":"spo2:low_twice","level":"red","text":"Oxygen 94%, still low on the repeat"},{"code":"score:red","level":"red","text":"RECAP-O2 risk 25.5%"},{"code":"small_effort","level":"amber","text":"Breathless on small effort"}]','recap-o2',2.55403084172523553441e-01,2.55403084172523553441e-01,'riverside-1');
INSERT INTO "assessments" VALUES(106,20,1,'2022-01-11 09:28:10.000000','{"aches":"none"}','red','[{"code":"spo2:low_twice","level":"red","text":"Oxygen 94%, still low on the repeat"},{"code":"score:red","level":"red","text":"RECAP-O2 risk 25.5%"},{"code":"small_effort","level":"amber","text":"Breathless on small effort"}]','recap-o2',2.55403084172523553441e-01,2.55403084172523553441e-01,'riverside-1');
INSERT INTO "assessments" VALUES(107,20,1,'2022-01-11 09:28:10.000000','{"alertness":"usual"}','red','[{"code":"spo2:low_twice","level":"red","text":"Oxygen 94%, still low on the repeat"},{"code":"score:red","level":"red","text":"RECAP-O2 risk 25.5%"},{"code":"small_effort","level":"amber","text":"Breathless on small effort"}]','recap-o2',2.55403084172523553441e-01,2.55403084172523553441e-01,'riverside-1');
INSERT INTO "assessments" VALUES(108,20,1,'2022-01-11 09:28:10.000000','{"breathing_rate":16}','red','[{"code":"spo2:low_twice","level":"red","text":"Oxygen 94%, still low on the repeat"},{"code":"score:red","level":"red","text":"RECAP-O2 risk 25.5%"},{"code":"small_effort","level":"amber","text":"Breathless on small effort"}]','recap-o2',2.55403084172523553441e-01,2.55403084172523553441e-01,'riverside-1');
INSERT INTO "assessments" VALUES(109,21,1,'2022-01-11 09:28:10.000000','{"danger":true,"signs":["chest_pain"]}','emergency','[{"code":"chest_pain","level":"emergency","text":"Chest pain"}]',NULL,NULL,NULL,'riverside-1');
CREATE TABLE audit (
	id INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	actor TEXT NOT NULL, 
	action TEXT NOT NULL, 
	patient_id INTEGER, 
	alert_id INTEGER, 
	detail TEXT, 
	CONSTRAINT pk_audit PRIMARY KEY (id)
);
INSERT INTO "audit" VALUES(1,'2022-01-09 10:00:00.000000','command line','protocol.adopt',NULL,NULL,'recap-2022.1');
INSERT INTO "audit" VALUES(2,'2022-01-10 10:00:00.000000','command line','staff.add',NULL,NULL,'staff:1 clinician');
INSERT INTO "audit" VALUES(3,'2022-01-10 10:00:00.000000','command line','staff.add',NULL,NULL,'staff:2 clinician');
INSERT INTO "audit" VALUES(4,'2022-01-10 10:00:00.000000','command line','protocol.adopt',NULL,NULL,'riverside-1');
INSERT INTO "audit" VALUES(5,'2022-01-10 10:00:00.000000','command line','rota.add',NULL,NULL,'staff:2');
INSERT INTO "audit" VALUES(6,'2022-01-10 10:00:00.000000','command line','rota.add',NULL,NULL,'staff:1');
INSERT INTO "audit" VALUES(7,'2022-01-10 10:00:00.000000','command line','staff.add',NULL,NULL,'staff:3 admin');
INSERT INTO "audit" VALUES(8,'2022-01-10 10:00:00.000000','command line','account.link',NULL,NULL,'staff:3');
INSERT INTO "audit" VALUES(9,'2022-01-10 10:00:00.000000','command line','account.link',NULL,NULL,'staff:1');
INSERT INTO "audit" VALUES(10,'2022-01-10 10:00:00.000000','staff:1','account.set_up',NULL,NULL,NULL);
INSERT INTO "audit" VALUES(11,'2022-01-10 10:00:00.000000','staff:1','sign_in',NULL,NULL,NULL);
INSERT INTO "audit" VALUES(12,'2022-01-10 10:00:00.000000','command line','token.create',NULL,NULL,'token:1');
INSERT INTO "audit" VALUES(13,'2022-01-10 10:00:00.000000','command line','token.revoke',NULL,NULL,'token:1');
INSERT INTO "audit" VALUES(14,'2022-01-10 10:00:00.000000','command line','token.create',NULL,NULL,'token:2');
INSERT INTO "audit" VALUES(15,'2022-01-10 10:00:00.000000','command line','patient.enrol',1,NULL,NULL);
INSERT INTO "audit" VALUES(16,'2022-01-10 10:00:00.000000','staff:1','patient.hospital_assessment',1,NULL,NULL);
INSERT INTO "audit" VALUES(17,'2022-01-10 10:00:00.000000','staff:1','patient.lend_oximeter',1,NULL,NULL);
INSERT INTO "audit" VALUES(18,'2022-01-10 10:00:00.000000','staff:1','alert.close',1,1,NULL);
INSERT INTO "audit" VALUES(19,'2022-01-10 10:00:00.000000','command line','patient.enrol',2,NULL,NULL);
INSERT INTO "audit" VALUES(20,'2022-01-10 10:00:00.000000','command line','patient.enrol',3,NULL,NULL);
INSERT INTO "audit" VALUES(21,'2022-01-10 10:00:00.000000','command line','patient.enrol',4,NULL,NULL);
INSERT INTO "audit" VALUES(22,'2022-01-10 10:00:00.000000','command line','patient.enrol',5,NULL,NULL);
INSERT INTO "audit" VALUES(23,'2022-01-10 10:00:00.000000','staff:1','patient.pause',5,NULL,NULL);
INSERT INTO "audit" VALUES(24,'2022-01-10 10:00:00.000000','command line','patient.enrol',6,NULL,NULL);
INSERT INTO "audit" VALUES(25,'2022-01-10 10:00:00.000000','staff:1','patient.discharge',6,NULL,NULL);
INSERT INTO "audit" VALUES(26,'2022-01-10 10:00:00.000000','command line','patient.enrol',7,NULL,NULL);
INSERT INTO "audit" VALUES(27,'2022-01-10 10:00:00.000000','staff:1','patient.check_in',7,NULL,NULL);
INSERT INTO "audit" VALUES(28,'2022-01-10 10:00:00.000000','command line','patient.enrol',8,NULL,NULL);
INSERT INTO "audit" VALUES(29,'2022-01-10 19:00:00.000000','command line','patient.enrol',9,NULL,NULL);
INSERT INTO "audit" VALUES(30,'2022-01-11 05:00:00.000000','command line','patient.enrol',10,NULL,NULL);
INSERT INTO "audit" VALUES(31,'2022-01-11 08:25:00.000000','command line','patient.enrol',11,NULL,NULL);
INSERT INTO "audit" VALUES(32,'2022-01-11 09:28:00.000000','staff:1','alert.close',11,3,NULL);
INSERT INTO "audit" VALUES(33,'2022-01-11 09:28:00.000000','command line','patient.enrol',12,NULL,NULL);
INSERT INTO "audit" VALUES(34,'2022-01-11 09:28:00.000000','command line','patient.enrol',13,NULL,NULL);
INSERT INTO "audit" VALUES(35,'2022-01-11 09:28:00.000000','command line','patient.enrol',14,NULL,NULL);
INSERT INTO "audit" VALUES(36,'2022-01-11 09:28:00.000000','command line','patient.enrol',15,NULL,NULL);
INSERT INTO "audit" VALUES(37,'2022-01-11 09:28:00.000000','command line','patient.enrol',16,NULL,NULL);
INSERT INTO "audit" VALUES(38,'2022-01-11 09:28:00.000000','command line','patient.enrol',17,NULL,NULL);
INSERT INTO "audit" VALUES(39,'2022-01-11 09:28:00.000000','command line','patient.enrol',18,NULL,NULL);
INSERT INTO "audit" VALUES(40,'2022-01-11 09:28:10.000000','command line','patient.enrol',19,NULL,NULL);
INSERT INTO "audit" VALUES(41,'2022-01-11 09:28:10.000000','command line','patient.enrol',20,NULL,NULL);
INSERT INTO "audit" VALUES(42,'2022-01-11 09:28:10.000000','staff:2','alert.accept',20,11,NULL);
INSERT INTO "audit" VALUES(43,'2022-01-11 09:28:10.000000','command line','patient.enrol',21,NULL,NULL);
INSERT INTO "audit" VALUES(44,'2022-01-11 09:28:10.000000','command line','patient.enrol',22,NULL,NULL);
INSERT INTO "audit" VALUES(45,'2022-01-11 09:28:10.000000','staff:1','alert.close',22,13,NULL);
INSERT INTO "audit" VALUES(46,'2022-01-11 09:28:10.000000','staff:1','patient.discharge',22,NULL,NULL);
INSERT INTO "audit" VALUES(47,'2022-01-11 09:28:10.000000','command line','patient.erase',22,NULL,NULL);
CREATE TABLE check_ins (
	patient_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	source TEXT NOT NULL, 
	progress TEXT NOT NULL, 
	started_at DATETIME NOT NULL, 
	updated_at DATETIME NOT NULL, 
	answers JSON NOT NULL, 
	level TEXT, 
	reasons JSON NOT NULL, 
	model TEXT, 
	published_risk FLOAT, 
	triage_risk FLOAT, 
	protocol_version TEXT NOT NULL, 
	CONSTRAINT pk_check_ins PRIMARY KEY (patient_id, number), 
	CONSTRAINT fk_check_ins_patient_id FOREIGN KEY(patient_id) REFERENCES patients (id)
);
INSERT INTO "check_ins" VALUES(1,1,'questions','finished','2022-01-10 10:00:00.000000','2022-01-10 10:00:00.000000','{"danger":false,"spo2":95,"pulse":80,"breathlessness":"small_effort","fatigue":"too_tired","trend":"same_or_better","fever":"none","aches":"none","alertness":"usual","breathing_rate":16}','red','[{"code":"score:red","level":"red","text":"RECAP-O2 risk 19.8%"},{"code":"small_effort","level":"amber","text":"Breathless on small effort"}]','recap-o2',1.97816111441418113203e-01,1.97816111441418113203e-01,'riverside-1');
INSERT INTO "check_ins" VALUES(2,1,'questions','finished','2022-01-10 10:00:00.000000','2022-01-10 10:00:00.000000','{"danger":false,"spo2":98,"pulse":70,"breathlessness":"none","fatigue":"none","fever":"none","aches":"none","alertness":"usual","spo2_after_steps":98}','green','[]','recap-o2',3.20446665755687179824e-03,3.20446665755687179824e-03,'riverside-1');
INSERT INTO "check_ins" VALUES(3,1,'questions','finished','2022-01-10 10:00:00.000000','2022-01-10 10:00:00.000000','{"danger":false,"spo2":98,"pulse":70,"breathlessness":"none","fatigue":"none","fever":"none","aches":"none","alertness":"usual","spo2_after_steps":98}','green','[]','recap-o2',4.77298011476318378293e-03,4.77298011476318378293e-03,'riverside-1');
INSERT INTO "check_ins" VALUES(4,1,'questions','finished','2022-01-10 10:00:00.000000','2022-01-10 10:00:00.000000','{"danger":false,"spo2":98,"pulse":70,"breathlessness":"none","fatigue":"none","fever":"none","aches":"none","alertness":"usual","spo2_after_steps":98}','green','[]','recap-o2',3.20446665755687179824e-03,3.20446665755687179824e-03,'riverside-1');
INSERT INTO "check_ins" VALUES(5,1,'questions','finished','2022-01-10 10:00:00.000000','2022-01-10 10:00:00.000000','{"danger":false,"spo2":98,"pulse":70,"breathlessness":"none","fatigue":"none","fever":"none","aches":"none","alertness":"usual"}','green','[]','recap-o2',3.20446665755687179824e-03,3.20446665755687179824e-03,'riverside-1');
INSERT INTO "check_ins" VALUES(6,1,'questions','finished','2022-01-10 10:00:00.000000','2022-01-10 10:00:00.000000','{"danger":false,"breathlessness":"none","fatigue":"none","fever":"none","aches":"none","alertness":"usual"}','green','[]','recap-gp',8.83640046060771462699e-03,1.53677055652755491926e-02,'riverside-1');
INSERT INTO "check_ins" VALUES(7,1,'staff','finished','2022-01-10 10:00:00.000000','2022-01-10 10:00:00.000000','{"danger":false,"spo2":97,"breathlessness":"none","fatigue":"none"}','green','[]','recap-o2',4.45173366010361525046e-03,4.45173366010361525046e-03,'riverside-1');
INSERT INTO "check_ins" VALUES(8,1,'questions','finished','2022-01-10 10:00:00.000000','2022-01-10 10:00:00.000000','{"danger":false,"spo2":98,"pulse":70,"breathlessness":"none","fatigue":"none","fever":"none","aches":"none","alertness":"usual","spo2_after_steps":98}','green','[]','recap-o2',3.20446665755687179824e-03,3.20446665755687179824e-03,'riverside-1');
INSERT INTO "check_ins" VALUES(9,1,'questions','abandoned','2022-01-10 19:00:00.000000','2022-01-10 19:00:00.000000','{"danger":false,"spo2":98,"pulse":70}',NULL,'[]','recap-o2',NULL,3.20446665755687179824e-03,'riverside-1');
INSERT INTO "check_ins" VALUES(10,1,'questions','abandoned','2022-01-11 05:00:00.000000','2022-01-11 05:00:00.000000','{"danger":false}','amber','[{"code":"no_reading","level":"amber","text":"Has an oximeter but gave no reading"}]','recap-gp',NULL,1.53677055652755491926e-02,'riverside-1');
INSERT INTO "check_ins" VALUES(11,1,'questions','open','2022-01-11 08:25:00.000000','2022-01-11 08:25:00.000000','{"danger":false,"spo2":94,"pulse":80}','red','[{"code":"spo2:not_repeated","level":"red","text":"Oxygen 94%, and no repeat reading"}]','recap-o2',NULL,1.18911316443869718301e-02,'riverside-1');
INSERT INTO "check_ins" VALUES(2,2,'questions','open','2022-01-11 09:00:00.000000','2022-01-11 09:28:00.000000','{"danger":false,"spo2":97,"pulse":72}',NULL,'[]','recap-o2',NULL,4.45173366010361525046e-03,'riverside-1');
INSERT INTO "check_ins" VALUES(13,1,'questions','open','2022-01-11 09:28:00.000000','2022-01-11 09:28:00.000000','{"danger":false,"spo2":94,"pulse":80}','amber','[{"code":"spo2:low","level":"amber","text":"Oxygen 94%"}]','recap-o2',NULL,1.18911316443869718301e-02,'riverside-1');
INSERT INTO "check_ins" VALUES(14,1,'questions','open','2022-01-11 09:28:00.000000','2022-01-11 09:28:00.000000','{"danger":false,"spo2":98,"pulse":89}',NULL,'[]','recap-o2',NULL,3.20446665755687179824e-03,'riverside-1');
INSERT INTO "check_ins" VALUES(15,1,'questions','open','2022-01-11 09:28:00.000000','2022-01-11 09:28:00.000000','{"danger":false,"spo2":96,"pulse":70}',NULL,'[]','recap-o2',NULL,6.18146089161115443177e-03,'riverside-1');
INSERT INTO "check_ins" VALUES(16,1,'questions','open','2022-01-11 09:28:00.000000','2022-01-11 09:28:00.000000','{"danger":false}',NULL,'[]',NULL,NULL,NULL,'riverside-1');
INSERT INTO "check_ins" VALUES(17,1,'questions','finished','2022-01-11 09:28:00.000000','2022-01-11 09:28:00.000000','{"danger":false,"spo2":98,"pulse":70,"breathlessness":"none","fatigue":"none","fever":"none","aches":"none","alertness":"usual","spo2_after_steps":98}','green','[]','recap-o2',3.20446665755687179824e-03,3.20446665755687179824e-03,'riverside-1');
INSERT INTO "check_ins" VALUES(18,1,'questions','finished','2022-01-11 09:28:10.000000','2022-01-11 09:28:10.000000','{"danger":false,"spo2":98,"pulse":70,"breathlessness":"none","fatigue":"none","fever":"none","aches":"none","alertness":"usual","spo2_after_steps":98}','green','[]','recap-o2',3.91116952619185824502e-03,3.91116952619185824502e-03,'riverside-1');
INSERT INTO "check_ins" VALUES(19,1,'questions','finished','2022-01-11 09:28:10.000000','2022-01-11 09:28:10.000000','{"danger":false,"spo2":98,"pulse":70,"breathlessness":"none","fatigue":"none","fever":"none","aches":"none","alertness":"usual","spo2_after_steps":98}','green','[]','recap-o2',3.20446665755687179824e-03,3.20446665755687179824e-03,'riverside-1');
INSERT INTO "check_ins" VALUES(20,1,'questions','finished','2022-01-11 09:28:10.000000','2022-01-11 09:28:10.000000','{"danger":false,"spo2":94,"spo2_repeat":94,"pulse":80,"breathlessness":"small_effort","fatigue":"too_tired","trend":"same_or_better","fever":"feverish","temperature":38.4,"aches":"none","alertness":"usual","breathing_rate":16}','red','[{"code":"spo2:low_twice","level":"red","text":"Oxygen 94%, still low on the repeat"},{"code":"score:red","level":"red","text":"RECAP-O2 risk 25.5%"},{"code":"small_effort","level":"amber","text":"Breathless on small effort"}]','recap-o2',2.55403084172523553441e-01,2.55403084172523553441e-01,'riverside-1');
INSERT INTO "check_ins" VALUES(21,1,'questions','finished','2022-01-11 09:28:10.000000','2022-01-11 09:28:10.000000','{"danger":true,"signs":["chest_pain"]}','emergency','[{"code":"chest_pain","level":"emergency","text":"Chest pain"}]',NULL,NULL,NULL,'riverside-1');
CREATE TABLE credentials (
	staff_id INTEGER NOT NULL, 
	link_digest TEXT, 
	link_expires_at DATETIME, 
	password_hash TEXT, 
	totp_seed TEXT NOT NULL, 
	key_check TEXT, 
	totp_step INTEGER NOT NULL, 
	wrong_codes INTEGER NOT NULL, 
	wrong_code_at DATETIME, 
	CONSTRAINT pk_credentials PRIMARY KEY (staff_id), 
	CONSTRAINT fk_credentials_staff_id FOREIGN KEY(staff_id) REFERENCES staff (id), 
	CONSTRAINT uq_credentials_link_digest UNIQUE (link_digest)
);
INSERT INTO "credentials" VALUES(1,NULL,NULL,'$argon2id$v=19$m=19456,t=2,p=1$1azBw01HOGrkJhptyx6O5A$LrIYHYHGKa+iL77xLxUEfU1cDKpNGGCdtOttkqJ6hl0','dfe07f41ab1d2a2b95498f02bc15e94a0aae0996','f310922e',54726960,0,NULL);
INSERT INTO "credentials" VALUES(3,'20278fe2537106a19ebaa12d06150d853f80e8189d7d5da2e89835b61c99e204','2022-01-12 10:00:00.000000',NULL,'02e1dfa1de71f54254a93a630b2ba08c10ccd3f5',NULL,0,0,NULL);
CREATE TABLE erased_messages (
	sid TEXT NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT pk_erased_messages PRIMARY KEY (sid)
);
INSERT INTO "erased_messages" VALUES('SMbe3549680e97a38630fba3be43dcf139','2022-01-11 09:28:10.000000');
INSERT INTO "erased_messages" VALUES('SM453bd88af327ea892afa4813f354edb1','2022-01-11 09:28:10.000000');
CREATE TABLE heartbeats (
	name TEXT NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT pk_heartbeats PRIMARY KEY (name)
);
INSERT INTO "heartbeats" VALUES('ladder','2022-01-11 09:28:10.000000');
INSERT INTO "heartbeats" VALUES('deadlines','2022-01-11 09:28:10.000000');
INSERT INTO "heartbeats" VALUES('windows','2022-01-11 09:28:10.000000');
INSERT INTO "heartbeats" VALUES('prompts','2022-01-11 09:28:10.000000');
INSERT INTO "heartbeats" VALUES('notices','2022-01-11 09:28:10.000000');
INSERT INTO "heartbeats" VALUES('retention','2022-01-11 09:28:10.000000');
INSERT INTO "heartbeats" VALUES('staff_sender','2022-01-11 09:28:10.000000');
INSERT INTO "heartbeats" VALUES('patient_sender','2022-01-11 09:28:10.000000');
CREATE TABLE history (
	id INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	patient_id INTEGER, 
	alert_id INTEGER, 
	author TEXT, 
	text TEXT NOT NULL, 
	CONSTRAINT pk_history PRIMARY KEY (id), 
	CONSTRAINT fk_history_alert_id FOREIGN KEY(alert_id) REFERENCES alerts (id), 
	CONSTRAINT fk_history_patient_id FOREIGN KEY(patient_id) REFERENCES patients (id)
);
INSERT INTO "history" VALUES(1,'2022-01-10 10:00:00.000000',1,NULL,NULL,'Agreed to be monitored');
INSERT INTO "history" VALUES(2,'2022-01-10 10:00:00.000000',1,1,NULL,'RECAP-O2 risk 2.8%');
INSERT INTO "history" VALUES(3,'2022-01-10 10:00:00.000000',1,1,NULL,'Latest reading: oxygen 95%');
INSERT INTO "history" VALUES(4,'2022-01-10 10:00:00.000000',1,1,NULL,'Breathless on small effort; RECAP-O2 risk 6.7%');
INSERT INTO "history" VALUES(5,'2022-01-10 10:00:00.000000',1,1,NULL,'RECAP-O2 risk 19.8%');
INSERT INTO "history" VALUES(6,'2022-01-10 10:00:00.000000',1,1,NULL,'Paged Dr Singh');
INSERT INTO "history" VALUES(7,'2022-01-10 10:00:00.000000',1,NULL,'Dr Okafor','Saved a hospital assessment');
INSERT INTO "history" VALUES(8,'2022-01-10 10:00:00.000000',1,NULL,'Dr Okafor','Lent oximeter OX-7');
INSERT INTO "history" VALUES(9,'2022-01-10 10:00:00.000000',1,1,'Dr Okafor','Closed: Seen in person. Comfortable at rest.');
INSERT INTO "history" VALUES(10,'2022-01-10 10:00:00.000000',2,NULL,NULL,'Agreed to be monitored');
INSERT INTO "history" VALUES(11,'2022-01-10 10:00:00.000000',3,NULL,NULL,'Agreed to be monitored');
INSERT INTO "history" VALUES(12,'2022-01-10 10:00:00.000000',4,NULL,NULL,'Agreed to be monitored');
INSERT INTO "history" VALUES(13,'2022-01-10 10:00:00.000000',5,NULL,NULL,'Agreed to be monitored');
INSERT INTO "history" VALUES(14,'2022-01-10 10:00:00.000000',5,NULL,'Dr Okafor','Paused. Staying with her daughter');
INSERT INTO "history" VALUES(15,'2022-01-10 10:00:00.000000',6,NULL,NULL,'Agreed to be monitored');
INSERT INTO "history" VALUES(16,'2022-01-10 10:00:00.000000',6,NULL,'Dr Okafor','Discharged. Recovered');
INSERT INTO "history" VALUES(17,'2022-01-10 10:00:00.000000',7,NULL,'Dr Okafor','Entered a check-in');
INSERT INTO "history" VALUES(18,'2022-01-10 10:00:00.000000',8,NULL,NULL,'Agreed to be monitored');
INSERT INTO "history" VALUES(19,'2022-01-10 19:00:00.000000',9,NULL,NULL,'Agreed to be monitored');
INSERT INTO "history" VALUES(20,'2022-01-10 23:00:00.000000',9,2,NULL,'Stopped replying part-way through the check-in');
INSERT INTO "history" VALUES(21,'2022-01-11 05:00:00.000000',10,NULL,NULL,'Agreed to be monitored');
INSERT INTO "history" VALUES(22,'2022-01-11 08:25:00.000000',11,NULL,NULL,'Agreed to be monitored');
INSERT INTO "history" VALUES(23,'2022-01-11 08:25:00.000000',11,3,NULL,'Oxygen 94%');
INSERT INTO "history" VALUES(24,'2022-01-11 08:25:00.000000',11,3,NULL,'Latest reading: oxygen 94%');
INSERT INTO "history" VALUES(25,'2022-01-11 09:00:00.000000',10,4,NULL,'Has an oximeter but gave no reading');
INSERT INTO "history" VALUES(26,'2022-01-11 09:00:00.000000',10,5,NULL,'Stopped replying part-way through the check-in');
INSERT INTO "history" VALUES(27,'2022-01-11 09:00:00.000000',7,6,NULL,'Check-in due by telephone');
INSERT INTO "history" VALUES(28,'2022-01-11 09:25:00.000000',11,3,NULL,'Oxygen 94%, and no repeat reading');
INSERT INTO "history" VALUES(29,'2022-01-11 09:25:00.000000',11,3,NULL,'Paged Dr Singh');
INSERT INTO "history" VALUES(30,'2022-01-11 09:28:00.000000',11,3,'Dr Okafor','Closed: Advice given.');
INSERT INTO "history" VALUES(31,'2022-01-11 09:28:00.000000',4,7,NULL,'Opted out of messages');
INSERT INTO "history" VALUES(32,'2022-01-11 09:28:00.000000',13,NULL,NULL,'Agreed to be monitored');
INSERT INTO "history" VALUES(33,'2022-01-11 09:28:00.000000',13,8,NULL,'Oxygen 94%');
INSERT INTO "history" VALUES(34,'2022-01-11 09:28:00.000000',13,8,NULL,'Latest reading: oxygen 94%');
INSERT INTO "history" VALUES(35,'2022-01-11 09:28:00.000000',14,NULL,NULL,'Agreed to be monitored');
INSERT INTO "history" VALUES(36,'2022-01-11 09:28:00.000000',15,NULL,NULL,'Agreed to be monitored');
INSERT INTO "history" VALUES(37,'2022-01-11 09:28:00.000000',16,NULL,NULL,'Agreed to be monitored');
INSERT INTO "history" VALUES(38,'2022-01-11 09:28:00.000000',16,9,NULL,'Sent a message that we could not read');
INSERT INTO "history" VALUES(39,'2022-01-11 09:28:00.000000',17,NULL,NULL,'Agreed to be monitored');
INSERT INTO "history" VALUES(40,'2022-01-11 09:28:10.000000',18,NULL,NULL,'Agreed to be monitored');
INSERT INTO "history" VALUES(41,'2022-01-11 09:28:10.000000',19,NULL,NULL,'Agreed to be monitored');
INSERT INTO "history" VALUES(42,'2022-01-11 09:28:10.000000',19,10,NULL,'Sent a message that we could not read, and that may be urgent');
INSERT INTO "history" VALUES(43,'2022-01-11 09:28:10.000000',20,NULL,NULL,'Agreed to be monitored');
INSERT INTO "history" VALUES(44,'2022-01-11 09:28:10.000000',20,11,NULL,'Oxygen 94%; RECAP-O2 risk 3.8%');
INSERT INTO "history" VALUES(45,'2022-01-11 09:28:10.000000',20,11,NULL,'Latest reading: oxygen 94%');
INSERT INTO "history" VALUES(46,'2022-01-11 09:28:10.000000',20,11,NULL,'Oxygen 94%, still low on the repeat');
INSERT INTO "history" VALUES(47,'2022-01-11 09:28:10.000000',20,11,NULL,'Paged Dr Singh');
INSERT INTO "history" VALUES(48,'2022-01-11 09:28:10.000000',20,11,NULL,'Breathless on small effort; RECAP-O2 risk 9.1%');
INSERT INTO "history" VALUES(49,'2022-01-11 09:28:10.000000',20,11,NULL,'RECAP-O2 risk 25.5%');
INSERT INTO "history" VALUES(50,'2022-01-11 09:28:10.000000',20,11,NULL,'Paged Dr Singh');
INSERT INTO "history" VALUES(51,'2022-01-11 09:28:10.000000',20,11,'Dr Singh','Accepted by Dr Singh');
INSERT INTO "history" VALUES(52,'2022-01-11 09:28:10.000000',21,NULL,NULL,'Agreed to be monitored');
INSERT INTO "history" VALUES(53,'2022-01-11 09:28:10.000000',21,12,NULL,'Chest pain');
INSERT INTO "history" VALUES(54,'2022-01-11 09:28:10.000000',21,12,NULL,'Paged Dr Singh');
CREATE TABLE hospital_assessments (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	patient_id INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	author TEXT NOT NULL, 
	given JSON NOT NULL, 
	from_home JSON NOT NULL, 
	scores JSON NOT NULL, 
	CONSTRAINT fk_hospital_assessments_patient_id FOREIGN KEY(patient_id) REFERENCES patients (id)
);
INSERT INTO "hospital_assessments" VALUES(1,1,'2022-01-10 10:00:00.000000','Dr Okafor','{"age":"70","sex":"female","comorbidities":"1","breathing_rate":"22","spo2":"95","gcs":"15","urea_mmol_l":"6.5","crp_mg_l":"60"}','{"spo2":"2022-01-10T10:00:00Z"}','[{"model":"4c-mortality","title":"4C Mortality","predicts":"death in hospital","meant_for":"adults admitted to hospital with COVID-19","source":"ISARIC4C. Prospective validation of the 4C prognostic models for adults hospitalised with COVID-19 using the ISARIC WHO Clinical Characterisation Protocol. Thorax","points":9,"risk":0.192,"band":"high","lowest":{"points":9,"risk":0.192,"band":"high"},"highest":{"points":9,"risk":0.192,"band":"high"},"share_unit":"points","shares":[{"name":"age","label":"Age","low":6,"high":6},{"name":"sex","label":"Sex at birth","low":0,"high":0},{"name":"comorbidities","label":"Number of comorbidities","low":1,"high":1},{"name":"breathing_rate","label":"Breathing rate","low":1,"high":1},{"name":"spo2","label":"SpO2","low":0,"high":0},{"name":"gcs","label":"Glasgow Coma Scale","low":0,"high":0},{"name":"urea_mmol_l","label":"Urea","low":0,"high":0},{"name":"crp_mg_l","label":"C-reactive protein","low":1,"high":1}],"missing":[],"note":""},{"model":"4c-deterioration","title":"4C Deterioration","predicts":"ventilation, critical care or death in hospital","meant_for":"adults of 18 to 110 admitted to hospital with COVID-19","source":"ISARIC4C. Prospective validation of the 4C prognostic models for adults hospitalised with COVID-19 using the ISARIC WHO Clinical Characterisation Protocol. Thorax","points":null,"risk":null,"band":null,"lowest":{"points":null,"risk":0.17113375111685555,"band":null},"highest":{"points":null,"risk":0.5710032801777164,"band":null},"share_unit":"log odds","shares":[{"name":"age","label":"Age","low":0.9772741464370674,"high":0.9772741464370674},{"name":"sex","label":"Sex at birth","low":0,"high":0},{"name":"nosocomial","label":"Caught in hospital","low":0,"high":0.269},{"name":"infiltrates","label":"Infiltrates on chest imaging","low":0,"high":0.3252},{"name":"breathing_rate","label":"Breathing rate","low":-0.09151428571428577,"high":-0.09151428571428577},{"name":"spo2","label":"SpO2","low":-6.849040625,"high":-6.849040625},{"name":"on_oxygen","label":"On oxygen","low":0,"high":0.745},{"name":"gcs","label":"Glasgow Coma Scale","low":0,"high":0},{"name":"urea_mmol_l","label":"Urea","low":0.3697750207533871,"high":0.3697750207533871},{"name":"crp_mg_l","label":"C-reactive protein","low":0.5072514249859261,"high":0.5072514249859261},{"name":"lymphocytes_1e9_l","label":"Lymphocytes","low":-0.524359062229889,"high":0.0}],"missing":["nosocomial","infiltrates","on_oxygen","lymphocytes_1e9_l"],"note":"missing nosocomial, infiltrates, on_oxygen, lymphocytes_1e9_l; risk 0.171134 to 0.571003"},{"model":"coews","title":"COEWS","predicts":"ventilation or death within 48 hours","meant_for":"patients in hospital with COVID-19 who need oxygen","source":"Klén R, et al. Development and validation of COEWS. eLife 2023;12:e85618","points":null,"risk":null,"band":null,"lowest":{"points":1,"risk":0.085,"band":"low"},"highest":{"points":15,"risk":0.434,"band":"critical"},"share_unit":"points","shares":[{"name":"spo2","label":"SpO2","low":1,"high":1},{"name":"neutrophils_1e9_l","label":"Neutrophils","low":0,"high":6},{"name":"haemoglobin_g_dl","label":"Haemoglobin","low":0,"high":2},{"name":"platelets_1e9_l","label":"Platelets","low":0,"high":1},{"name":"lymphocytes_percent","label":"Lymphocytes, share of white cells","low":0,"high":1},{"name":"glucose_mg_dl","label":"Glucose","low":0,"high":4},{"name":"sex","label":"Sex at birth","low":0,"high":0}],"missing":["neutrophils_1e9_l","haemoglobin_g_dl","platelets_1e9_l","lymphocytes_percent","glucose_mg_dl"],"note":"missing neutrophils_1e9_l, haemoglobin_g_dl, platelets_1e9_l, lymphocytes_percent, glucose_mg_dl; points 1 to 15, risk 0.085000 to 0.434000, band low to critical"},{"model":"news2","title":"NEWS2","predicts":"acute deterioration, from any cause","meant_for":"patients of 16 or over who are not pregnant","source":"Royal College of Physicians. National Early Warning Score (NEWS) 2. London: RCP, 2017","points":null,"risk":null,"band":null,"lowest":{"points":3,"risk":null,"band":"low"},"highest":{"points":17,"risk":null,"band":"high"},"share_unit":"points","shares":[{"name":"breathing_rate","label":"Breathing rate","low":2,"high":2},{"name":"spo2","label":"SpO2","low":1,"high":1},{"name":"on_oxygen","label":"On oxygen","low":0,"high":2},{"name":"systolic","label":"Systolic pressure","low":0,"high":3},{"name":"pulse","label":"Pulse","low":0,"high":3},{"name":"alert","label":"Alert","low":0,"high":3},{"name":"temperature","label":"Temperature","low":0,"high":3}],"missing":["on_oxygen","systolic","pulse","alert","temperature"],"note":"missing on_oxygen, systolic, pulse, alert, temperature; points 3 to 17, band low to high"},{"model":"pescara-hospitalisation","title":"Pescara hospitalisation","predicts":"admission to hospital","meant_for":"patients in an emergency department with COVID-19","source":"Reliability of predictive models to support early decision making in the emergency department for patients with confirmed diagnosis of COVID-19: the Pescara Covid Hospital score","points":null,"risk":null,"band":null,"lowest":{"points":7,"risk":null,"band":"negative"},"highest":{"points":23,"risk":null,"band":"positive"},"share_unit":"points","shares":[{"name":"age","label":"Age","low":1,"high":1},{"name":"sex","label":"Sex at birth","low":0,"high":0},{"name":"diabetes","label":"Diabetes","low":0,"high":3},{"name":"dyspnoea","label":"Short of breath","low":0,"high":2},{"name":"procalcitonin_ng_ml","label":"Procalcitonin","low":0,"high":3},{"name":"mdw","label":"Monocyte distribution width","low":0,"high":4},{"name":"spo2","label":"SpO2","low":3,"high":3},{"name":"d_dimer_mg_l","label":"D-dimer","low":0,"high":2},{"name":"prothrombin_percent","label":"Prothrombin activity","low":0,"high":2},{"name":"crp_mg_l","label":"C-reactive protein","low":3,"high":3}],"missing":["diabetes","dyspnoea","procalcitonin_ng_ml","mdw","d_dimer_mg_l","prothrombin_percent"],"note":"missing diabetes, dyspnoea, procalcitonin_ng_ml, mdw, d_dimer_mg_l, prothrombin_percent; points 7 to 23, band negative to positive"},{"model":"pescara-death","title":"Pescara death","predicts":"death, in or out of hospital","meant_for":"patients in an emergency department with COVID-19","source":"Reliability of predictive models to support early decision making in the emergency department for patients with confirmed diagnosis of COVID-19: the Pescara Covid Hospital score","points":null,"risk":null,"band":null,"lowest":{"points":7,"risk":null,"band":"negative"},"highest":{"points":16,"risk":null,"band":"positive"},"share_unit":"points","shares":[{"name":"age","label":"Age","low":4,"high":4},{"name":"end_stage_renal_disease","label":"End-stage renal disease","low":0,"high":2},{"name":"procalcitonin_ng_ml","label":"Procalcitonin","low":0,"high":3},{"name":"ldh_u_l","label":"Lactate dehydrogenase","low":0,"high":2},{"name":"spo2","label":"SpO2","low":3,"high":3},{"name":"d_dimer_mg_l","label":"D-dimer","low":0,"high":2}],"missing":["end_stage_renal_disease","procalcitonin_ng_ml","ldh_u_l","d_dimer_mg_l"],"note":"missing end_stage_renal_disease, procalcitonin_ng_ml, ldh_u_l, d_dimer_mg_l; points 7 to 16, band negative to positive"}]');
CREATE TABLE inbox (
	id INTEGER NOT NULL, 
	sid TEXT NOT NULL, 
	phone_id INTEGER NOT NULL, 
	patient_id INTEGER, 
	channel TEXT NOT NULL, 
	body TEXT NOT NULL, 
	button TEXT, 
	media INTEGER NOT NULL, 
	sent_at DATETIME, 
	received_at DATETIME NOT NULL, 
	CONSTRAINT pk_inbox PRIMARY KEY (id), 
	CONSTRAINT fk_inbox_phone_id FOREIGN KEY(phone_id) REFERENCES phones (id), 
	CONSTRAINT uq_inbox_sid UNIQUE (sid)
);
INSERT INTO "inbox" VALUES(1,'SMeffdbc949a98ff645a11fa130b7ffdb4',3,1,'sms','yes',NULL,0,NULL,'2022-01-10 10:00:00.000000');
INSERT INTO "inbox" VALUES(2,'SMaca37cf08324ce566ed6ebf8b0f6f87b',3,1,'sms','no',NULL,0,NULL,'2022-01-10 10:00:00.000000');
INSERT INTO "inbox" VALUES(3,'SM0165c392ad6eff748c660eb84deab380',3,1,'sms','95 80',NULL,0,NULL,'2022-01-10 10:00:00.000000');
INSERT INTO "inbox" VALUES(4,'SMa8e07b12b28d57f530e26e41a1c77da0',3,1,'sms','3',NULL,0,NULL,'2022-01-10 10:00:00.000000');
INSERT INTO "inbox" VALUES(5,'SM7b82d02ed0ff386fe32cd3a572da6a46',3,1,'sms','2',NULL,0,NULL,'2022-01-10 10:00:00.000000');
INSERT INTO "inbox" VALUES(6,'SMd5597214c2257205aa31612e1a7503af',3,1,'sms','1',NULL,0,NULL,'2022-01-10 10:00:00.000000');
INSERT INTO "inbox" VALUES(7,'SMa084671e5751d74a6ef3e23d0fe58c7a',3,1,'sms','1',NULL,0,NULL,'2022-01-10 10:00:00.000000');
INSERT INTO "inbox" VALUES(8,'SMc56be174188ea0edfd901f44e26b28c7',3,1,'sms','1',NULL,0,NULL,'2022-01-10 10:00:00.000000');
INSERT INTO "inbox" VALUES(9,'SMd9537456719de7fed96565114fd3f113',3,1,'sms','1',NULL,0,NULL,'2022-01-10 10:00:00.000000');
INSERT INTO "inbox" VALUES(10,'SM4e538c4e9d0abf8990f36ffb0bf0d39a',3,1,'sms','16',NULL,0,NULL,'2022-01-10 10:00:00.000000');
INSERT INTO "inbox" VALUES(11,'SM6c335ce3417801a04ab6bb03c3cf9b97',5,2,'sms','yes',NULL,0,NULL,'2022-01-10 10:00:00.000000');
INSERT INTO "inbox" VALUES(12,'SMea6af5790bfd6c19f3de5837c57e102c',5,2,'sms','no',NULL,0,NULL,'2022-01-10 10:00:00.000000');
INSERT INTO "inbox" VALUES(13,'SMbc27159e43628ece08279ea7d7347ab9',5,2,'sms','98 70',NULL,0,NULL,'2022-01-10 10:00:00.000000');
INSERT INTO "inbox" VALUES(14,'SMf0f3e9e291d4911c4c1368ad32c6ab5f',5,2,'sms','1',NULL,0,NULL,'2022-01-10 10:00:00.000000');
INSERT INTO "inbox" VALUES(15,'SM53ebb28529a8fa6186272098a1ddf7f3',5,2,'sms','1',NULL,0,NULL,'2022-01-10 10:00:00.000000');
INSERT INTO "inbox" VALUES(16,'SMfbfaa356a97a8735cee450258ff6969c',5,2,'sms','1',NULL,0,NULL,'2022-01-10 10:00:00.000000');
INSERT INTO "inbox" VALUES(17,'SM8a0787135d09da3664b05baaaaf4ce53',5,2,'sms','1',NULL,0,NULL,'2022-01-10 10:00:00.000000');
INSERT INTO "inbox" VALUES(18,'SMc52c80bf54214431b9305c01ea9da563',5,2,'sms','1',NULL,0,NULL,'2022-01-10 10:00:00.000000');
INSERT INTO "inbox" VALUES(19,'SMd1f55d68e99574b9ba04ba196e8f6fed',5,2,'sms','98',NULL,0,NULL,'2022-01-10 10:00:00.000000');
INSERT INTO "inbox" VALUES(20,'SMda3f5e0830b0a09d9ae861a9a56ca375',7,3,'whatsapp','yes',NULL,0,NULL,'2022-01-10 10:00:00.000000');
INSERT INTO "inbox" VALUES(21,'SM8ad21b563856b00dc7eb0f9a0b5e711d',7,3,'whatsapp','no',NULL,0,NULL,'2022-01-10 10:00:00.000000');
INSERT INTO "inbox" VALUES(22,'SMbd9cd638dc85ba8fc1fe0b0d66387c43',7,3,'whatsapp','98 70',NULL,0,NULL,'2022-01-10 10:00:00.000000');
INSERT INTO "inbox" VALUES(23,'SMcd004c3d888c4bf4007ac5a7f3af6398',7,3,'whatsapp','1',NULL,0,NULL,'2022-01-10 10:00:00.000000');
INSERT INTO "inbox" VALUES(24,'SMbc17af4e9174eb417828367b66c39936',7,3,'whatsapp','1',NULL,0,NULL,'2022-01-10 10:00:00.000000');
INSERT INTO "inbox" VALUES(25,'SM4e9f4648f7fbf2d667a5e59f24108c46',7,3,'whatsapp','1',NULL,0,NULL,'2022-01-10 10:00:00.000000');
INSERT INTO "inbox" VALUES(26,'SMc51e6681c65c70ef9a27c47e57c5542b',7,3,'whatsapp','1',NULL,0,NULL,'2022-01-10 10:00:00.000000');
INSERT INTO "inbox" VALUES(27,'SM0d0dafa173c444b193d43c1a81130340',7,3,'whatsapp','1',NULL,0,NULL,'2022-01-10 10:00:00.000000');
INSERT INTO "inbox" VALUES(28,'SM9427826225c6f1f87a51929a096e8baa',7,3,'whatsapp','98',NULL,0,NULL,'2022-01-10 10:00:00.000000');
INSERT INTO "inbox" VALUES(29,'SM19ff15d4ddecaacd748602036f4a933f',9,4,'sms','yes',NULL,0,NULL,'2022-01-10 10:00:00.000000');
INSERT INTO "inbox" VALUES(30,'SM1fe8a5e21d7762e85afd0be118dedf46',9,4,'sms','no',NULL,0,NULL,'2022-01-10 10:00:00.000000');
INSERT INTO "inbox" VALUES(31,'SM19f1b73b985e47050811a878cb97337c',9,4,'sms','98 70',NULL,0,NULL,'2022-01-10 10:00:00.000000');
INSERT INTO "inbox" VALUES(32,'SM8d28e8d246a54034a4b691b4c1c23fd5',9,4,'sms','1',NULL,0,NULL,'2022-01-10 10:00:00.000000');
INSERT INTO "inbox" VALUES(33,'SMc4561517def43c79ead40ee72920be11',9,4,'sms','1',NULL,0,NULL,'2022-01-10 10:00:00.000000');
INSERT INTO "inbox" VALUES(34,'SM7e3bf255a79e584d40a397a5b9bbc9e6',9,4,'sms','1',NULL,0,NULL,'2022-01-10 10:00:00.000000');
INSERT INTO "inbox" VALUES(35,'SM8d745e8b099c25b13624eaae6bc3035e',9,4,'sms','1',NULL,0,NULL,'2022-01-10 10:00:00.000000');
INSERT INTO "inbox" VALUES(36,'SMada996f3d59255a1bc7b82c3a4390b5e',9,4,'sms','1',NULL,0,NULL,'2022-01-10 10:00:00.000000');
INSERT INTO "inbox" VALUES(37,'SM981ab354c978e1c9e6f344e7e9194ae6',9,4,'sms','98',NULL,0,NULL,'2022-01-10 10:00:00.000000');
INSERT INTO "inbox" VALUES(38,'SM4c074adec389aec528724af37875ccfe',11,5,'sms','yes',NULL,0,NULL,'2022-01-10 10:00:00.000000');
INSERT INTO "inbox" VALUES(39,'SMffe7c8c8345e0c3972b7649de4b975ed',11,5,'sms','no',NULL,0,NULL,'2022-01-10 10:00:00.000000');
INSERT INTO "inbox" VALUES(40,'SMa039db87f13f2bbf00f0b31da8e45905',11,5,'sms','98 70',NULL,0,NULL,'2022-01-10 10:00:00.000000');
INSERT INTO "inbox" VALUES(41,'SMe02fd9652d86424ac4fb88bdbfe3c103',11,5,'sms','1',NULL,0,NULL,'2022-01-10 10:00:00.000000');
INSERT INTO "inbox" VALUES(42,'SMefd8d1880e26931c63d87a54ab0d065f',11,5,'sms','1',NULL,0,NULL,'2022-01-10 10:00:00.000000');
INSERT INTO "inbox" VALUES(43,'SM0788d196f6d2cbcbe39c2e139ad43bb4',11,5,'sms','1',NULL,0,NULL,'2022-01-10 10:00:00.000000');
INSERT INTO "inbox" VALUES(44,'SM116f11155cbe2fd73523995d064d8738',11,5,'sms','1',NULL,0,NULL,'2022-01-10 10:00:00.000000');
INSERT INTO "inbox" VALUES(45,'SMdf6496df899cad0933f6935c20969aee',11,5,'sms','1',NULL,0,NULL,'2022-01-10 10:00:00.000000');
INSERT INTO "inbox" VALUES(46,'SMa2bd10abcb88b34f89df5eabd5b80d1a',11,5,'sms','skip',NULL,0,NULL,'2022-01-10 10:00:00.000000');
INSERT INTO "inbox" VALUES(47,'SM0a3f744820af4198c4a10c5cc8595514',13,6,'sms','yes',NULL,0,NULL,'2022-01-10 10:00:00.000000');
INSERT INTO "inbox" VALUES(48,'SMa4414491c70dedb358e688193b91fe08',13,6,'sms','no',NULL,0,NULL,'2022-01-10 10:00:00.000000');
INSERT INTO "inbox" VALUES(49,'SM375b03b6f57ba5644cf2248e8805e9a5',13,6,'sms','1',NULL,0,NULL,'2022-01-10 10:00:00.000000');
INSERT INTO "inbox" VALUES(50,'SMf4eb3d1b81a741fccc98fa95d24d553f',13,6,'sms','1',NULL,0,NULL,'2022-01-10 10:00:00.000000');
INSERT INTO "inbox" VALUES(51,'SMa700ad438a470051c1a82e3618f8558b',13,6,'sms','1',NULL,0,NULL,'2022-01-10 10:00:00.000000');
INSERT INTO "inbox" VALUES(52,'SMf5be948b45ac8ff411eb9e9d1e885fc7',13,6,'sms','1',NULL,0,NULL,'2022-01-10 10:00:00.000000');
INSERT INTO "inbox" VALUES(53,'SMd8cf3df295d8c011f7d41f06eb2c4b5a',13,6,'sms','1',NULL,0,NULL,'2022-01-10 10:00:00.000000');
INSERT INTO "inbox" VALUES(54,'SM049b2a5810b19ee8611653a11d8e7f9d',17,8,'sms','yes',NULL,0,NULL,'2022-01-10 10:00:00.000000');
INSERT INTO "inbox" VALUES(55,'SMd91ba4e90e8626d97ff89c93d31a62aa',17,8,'sms','no',NULL,0,NULL,'2022-01-10 10:00:00.000000');
INSERT INTO "inbox" VALUES(56,'SM238f3b7ed43bcf6715c1b6701f4c3217',17,8,'sms','98 70',NULL,0,NULL,'2022-01-10 10:00:00.000000');
INSERT INTO "inbox" VALUES(57,'SM1c0b04df3209320e5357b305f1bf78eb',17,8,'sms','1',NULL,0,NULL,'2022-01-10 10:00:00.000000');
INSERT INTO "inbox" VALUES(58,'SM5075101fae25fe3b00eb81b8935829b8',17,8,'sms','1',NULL,0,NULL,'2022-01-10 10:00:00.000000');
INSERT INTO "inbox" VALUES(59,'SMb4ef2161151f463b78cd0346a3d6aef8',17,8,'sms','1',NULL,0,NULL,'2022-01-10 10:00:00.000000');
INSERT INTO "inbox" VALUES(60,'SM710538cba1d68326b9fca2e49095150b',17,8,'sms','1',NULL,0,NULL,'2022-01-10 10:00:00.000000');
INSERT INTO "inbox" VALUES(61,'SM4f7c84a99da9ceafbc88cbdc367e038f',17,8,'sms','1',NULL,0,NULL,'2022-01-10 10:00:00.000000');
INSERT INTO "inbox" VALUES(62,'SM517fc16482f460b4ee1b58eb9c07ddab',17,8,'sms','98',NULL,0,NULL,'2022-01-10 10:00:00.000000');
INSERT INTO "inbox" VALUES(63,'SM60904006b4a575f8fca2e64dba36e313',19,9,'sms','yes',NULL,0,NULL,'2022-01-10 19:00:00.000000');
INSERT INTO "inbox" VALUES(64,'SMde4e9171adcb4b7b360153de009396a5',19,9,'sms','no',NULL,0,NULL,'2022-01-10 19:00:00.000000');
INSERT INTO "inbox" VALUES(65,'SM161ae2f88120415647ecae06c10bd249',19,9,'sms','98 70',NULL,0,NULL,'2022-01-10 19:00:00.000000');
INSERT INTO "inbox" VALUES(66,'SMd193e470953445bbfe1086a74db891cf',21,10,'sms','yes',NULL,0,NULL,'2022-01-11 05:00:00.000000');
INSERT INTO "inbox" VALUES(67,'SM7f8c361af878157db27be511a7f422a4',21,10,'sms','no',NULL,0,NULL,'2022-01-11 05:00:00.000000');
INSERT INTO "inbox" VALUES(68,'SM8c062c43a2454a3fa0eeea9a1571a3be',23,11,'sms','yes',NULL,0,NULL,'2022-01-11 08:25:00.000000');
INSERT INTO "inbox" VALUES(69,'SMfb0628bd3cf59d6966b951295a575c9c',23,11,'sms','no',NULL,0,NULL,'2022-01-11 08:25:00.000000');
INSERT INTO "inbox" VALUES(70,'SM061dfc26d349812161fea0fc415b761d',23,11,'sms','94 80',NULL,0,NULL,'2022-01-11 08:25:00.000000');
INSERT INTO "inbox" VALUES(71,'SMd65c349a9782b0a9ab5d21dbeb76b6e8',9,4,'sms','STOP',NULL,0,NULL,'2022-01-11 09:28:00.000000');
INSERT INTO "inbox" VALUES(72,'SMe506c373a9d1ec20ddc99199a7aa83f7',5,2,'sms','no',NULL,0,NULL,'2022-01-11 09:28:00.000000');
INSERT INTO "inbox" VALUES(73,'SM560b0b6ca74daeee23a73fef795a9a27',5,2,'sms','97 72',NULL,0,NULL,'2022-01-11 09:28:00.000000');
INSERT INTO "inbox" VALUES(74,'SM1dac19faa5e67566793aadc445dcb8da',27,13,'sms','yes',NULL,0,NULL,'2022-01-11 09:28:00.000000');
INSERT INTO "inbox" VALUES(75,'SM7fe718d50f6ae5102903fca5f8963ffa',27,13,'sms','no',NULL,0,NULL,'2022-01-11 09:28:00.000000');
INSERT INTO "inbox" VALUES(76,'SMe831c09e725a9d9ca83fbd9bd5b1d445',27,13,'sms','94 80',NULL,0,NULL,'2022-01-11 09:28:00.000000');
INSERT INTO "inbox" VALUES(77,'SM59c815e6ff444a79d0311d89f576daf0',29,14,'sms','yes',NULL,0,NULL,'2022-01-11 09:28:00.000000');
INSERT INTO "inbox" VALUES(78,'SMfa75cf3f2fb5bcbd641a029fd9505745',29,14,'sms','no',NULL,0,NULL,'2022-01-11 09:28:00.000000');
INSERT INTO "inbox" VALUES(79,'SMab64c7438d8621b5a9dfe9fa640c403f',29,14,'sms','98 89',NULL,0,NULL,'2022-01-11 09:28:00.000000');
INSERT INTO "inbox" VALUES(80,'SM9123adfe413d2c1fac4208a03b72d8ed',31,15,'sms','yes',NULL,0,NULL,'2022-01-11 09:28:00.000000');
INSERT INTO "inbox" VALUES(81,'SMc0446b6aadc13bd88d86246ae867d445',31,15,'sms','no',NULL,0,NULL,'2022-01-11 09:28:00.000000');
INSERT INTO "inbox" VALUES(82,'SM3bb1c759f54844d928d0c75de10c6f60',31,15,'sms','96 70',NULL,0,NULL,'2022-01-11 09:28:00.000000');
INSERT INTO "inbox" VALUES(83,'SMce5828d667cceef0782afc8876659c83',31,15,'sms','change',NULL,0,NULL,'2022-01-11 09:28:00.000000');
INSERT INTO "inbox" VALUES(84,'SM0afe80bded2adb41bd98e212ef54c88b',33,16,'sms','yes',NULL,0,NULL,'2022-01-11 09:28:00.000000');
INSERT INTO "inbox" VALUES(85,'SMd8aa3df9df4a74960b5b0b454be164ee',33,16,'sms','no',NULL,0,NULL,'2022-01-11 09:28:00.000000');
INSERT INTO "inbox" VALUES(86,'SM192bfde10dfb6abb5571e433db81e873',33,16,'sms','950',NULL,0,NULL,'2022-01-11 09:28:00.000000');
INSERT INTO "inbox" VALUES(87,'SM040b27518d95f81de7386ff371750dbe',33,16,'sms','950',NULL,0,NULL,'2022-01-11 09:28:00.000000');
INSERT INTO "inbox" VALUES(88,'SM8d9387cb5ea990df62af0baf09d22605',35,17,'sms','yes',NULL,0,NULL,'2022-01-11 09:28:00.000000');
INSERT INTO "inbox" VALUES(89,'SM2b64d35e3bd048cff47130cecc8a6210',35,17,'sms','no',NULL,0,NULL,'2022-01-11 09:28:00.000000');
INSERT INTO "inbox" VALUES(90,'SMca98783be186567788f0b62a8e099684',35,17,'sms','98 70',NULL,0,NULL,'2022-01-11 09:28:00.000000');
INSERT INTO "inbox" VALUES(91,'SM4daa3f2384dd1a7623aa7f1a146204b9',35,17,'sms','1',NULL,0,NULL,'2022-01-11 09:28:00.000000');
INSERT INTO "inbox" VALUES(92,'SM678a56391e7095cbeccc5720e7c77394',35,17,'sms','1',NULL,0,NULL,'2022-01-11 09:28:00.000000');
INSERT INTO "inbox" VALUES(93,'SM995b937475d44cf7029285bcd231f47d',35,17,'sms','1',NULL,0,NULL,'2022-01-11 09:28:00.000000');
INSERT INTO "inbox" VALUES(94,'SM01d3f295bec91bb92dda22c3723f57f3',35,17,'sms','1',NULL,0,NULL,'2022-01-11 09:28:00.000000');
INSERT INTO "inbox" VALUES(95,'SMc94e7bfb144bca4e0d8bc79268f0e00e',35,17,'sms','1',NULL,0,NULL,'2022-01-11 09:28:00.000000');
INSERT INTO "inbox" VALUES(96,'SM0e4c9919f5ddb03657ebebce9d644a4d',35,17,'sms','98',NULL,0,NULL,'2022-01-11 09:28:00.000000');
INSERT INTO "inbox" VALUES(97,'SMaebf01aa2b2d42294a85557c2e044bb6',35,18,'sms','yes',NULL,0,NULL,'2022-01-11 09:28:10.000000');
INSERT INTO "inbox" VALUES(98,'SM82cb913200ff4eeeee189a9c62c28a55',35,18,'sms','no',NULL,0,NULL,'2022-01-11 09:28:10.000000');
INSERT INTO "inbox" VALUES(99,'SMb35f2ffa321e4c2b5710caf199e819ac',35,18,'sms','98 70',NULL,0,NULL,'2022-01-11 09:28:10.000000');
INSERT INTO "inbox" VALUES(100,'SM6507e14fa5d3f365bcfa0922e780784f',35,18,'sms','1',NULL,0,NULL,'2022-01-11 09:28:10.000000');
INSERT INTO "inbox" VALUES(101,'SMfcbc9c33951ba9386df8640cce2d85cd',35,18,'sms','1',NULL,0,NULL,'2022-01-11 09:28:10.000000');
INSERT INTO "inbox" VALUES(102,'SM39db432ecd9c212d906eec7530ef793f',35,18,'sms','1',NULL,0,NULL,'2022-01-11 09:28:10.000000');
INSERT INTO "inbox" VALUES(103,'SM8ce4bde0266200df85704b6fa6a474a3',35,18,'sms','1',NULL,0,NULL,'2022-01-11 09:28:10.000000');
INSERT INTO "inbox" VALUES(104,'SMabe0d4916f3ea3c268454dbc1e5c41f2',35,18,'sms','1',NULL,0,NULL,'2022-01-11 09:28:10.000000');
INSERT INTO "inbox" VALUES(105,'SMb21d4660c728426ac530f1abe6eaa090',35,18,'sms','98',NULL,0,NULL,'2022-01-11 09:28:10.000000');
INSERT INTO "inbox" VALUES(106,'SMaab52e79b64191493c79f198776d3f9c',35,NULL,'sms','sats 96',NULL,0,NULL,'2022-01-11 09:28:10.000000');
INSERT INTO "inbox" VALUES(107,'SMabce2cf96da72a95926bd4716e98a996',38,19,'sms','yes',NULL,0,NULL,'2022-01-11 09:28:10.000000');
INSERT INTO "inbox" VALUES(108,'SMb0e237189c16b4830102c5525b53d00d',38,19,'sms','no',NULL,0,NULL,'2022-01-11 09:28:10.000000');
INSERT INTO "inbox" VALUES(109,'SM3323ba84cc12c9950e3283542824f13a',38,19,'sms','98 70',NULL,0,NULL,'2022-01-11 09:28:10.000000');
INSERT INTO "inbox" VALUES(110,'SM54b7f25b300e6547749d1c45f7e93b9f',38,19,'sms','1',NULL,0,NULL,'2022-01-11 09:28:10.000000');
INSERT INTO "inbox" VALUES(111,'SM40d2128cb89fc0bf2d24da0aaeb96e8a',38,19,'sms','1',NULL,0,NULL,'2022-01-11 09:28:10.000000');
INSERT INTO "inbox" VALUES(112,'SM2110e649ce479f3696340dd18e3131f1',38,19,'sms','1',NULL,0,NULL,'2022-01-11 09:28:10.000000');
INSERT INTO "inbox" VALUES(113,'SM51fc22a758a0c444d2d90dfe56e9ad74',38,19,'sms','1',NULL,0,NULL,'2022-01-11 09:28:10.000000');
INSERT INTO "inbox" VALUES(114,'SM2c9a6039b0865ca2644a95f42197c91a',38,19,'sms','1',NULL,0,NULL,'2022-01-11 09:28:10.000000');
INSERT INTO "inbox" VALUES(115,'SM8f15dd99d9244cdd2874330add3b5333',38,19,'sms','98',NULL,0,NULL,'2022-01-11 09:28:10.000000');
INSERT INTO "inbox" VALUES(116,'SMf5a95a83406bd6d1e0aebcdf153c9e87',38,19,'sms','my leg is swollen and hot',NULL,0,NULL,'2022-01-11 09:28:10.000000');
INSERT INTO "inbox" VALUES(117,'SM6e13e25661170292f3c6c470a8648528',40,20,'sms','yes',NULL,0,NULL,'2022-01-11 09:28:10.000000');
INSERT INTO "inbox" VALUES(118,'SM598534b9a7ff6b5e7a306a505933d333',40,20,'sms','no',NULL,0,NULL,'2022-01-11 09:28:10.000000');
INSERT INTO "inbox" VALUES(119,'SM049b465e38026496292cb13aa0e794a1',40,20,'sms','94 80',NULL,0,NULL,'2022-01-11 09:28:10.000000');
INSERT INTO "inbox" VALUES(120,'SMd1c9148814c2e1584927cbff6bdb8f31',40,20,'sms','94 80',NULL,0,NULL,'2022-01-11 09:28:10.000000');
INSERT INTO "inbox" VALUES(121,'SM0bb320cec374755d22c8e3185707cc0b',40,20,'sms','3',NULL,0,NULL,'2022-01-11 09:28:10.000000');
INSERT INTO "inbox" VALUES(122,'SM847022d0d037d648f730c5840a0896b6',40,20,'sms','2',NULL,0,NULL,'2022-01-11 09:28:10.000000');
INSERT INTO "inbox" VALUES(123,'SM035511b59f61a119514a02f539fef069',40,20,'sms','1',NULL,0,NULL,'2022-01-11 09:28:10.000000');
INSERT INTO "inbox" VALUES(124,'SM16f956053c3b3bf24b68a8361b6800ab',40,20,'sms','2',NULL,0,NULL,'2022-01-11 09:28:10.000000');
INSERT INTO "inbox" VALUES(125,'SM6883a83a80239e3c0a203dd6b0dae6a3',40,20,'sms','38.4',NULL,0,NULL,'2022-01-11 09:28:10.000000');
INSERT INTO "inbox" VALUES(126,'SM93ded213d3f9f8f02e940febc612b437',40,20,'sms','1',NULL,0,NULL,'2022-01-11 09:28:10.000000');
INSERT INTO "inbox" VALUES(127,'SMf33d66dbda07de96e01d747d32dd5e61',40,20,'sms','1',NULL,0,NULL,'2022-01-11 09:28:10.000000');
INSERT INTO "inbox" VALUES(128,'SM5e1851458f106f832bf6f465ba61b72d',40,20,'sms','16',NULL,0,NULL,'2022-01-11 09:28:10.000000');
INSERT INTO "inbox" VALUES(129,'SMdeb6e29e75c244ec20e0695e2c43eb19',2,NULL,'sms','accept 11',NULL,0,NULL,'2022-01-11 09:28:10.000000');
INSERT INTO "inbox" VALUES(130,'SM82785f0f4ab64edb754c4387fe6f84dc',42,21,'sms','yes',NULL,0,NULL,'2022-01-11 09:28:10.000000');
INSERT INTO "inbox" VALUES(131,'SM4c55fb736869eaaf5109fb78caaef5a5',42,21,'sms','I have chest pain',NULL,0,NULL,'2022-01-11 09:28:10.000000');
CREATE TABLE outbox (
	id INTEGER NOT NULL, 
	"key" TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	phone_id INTEGER NOT NULL, 
	patient_id INTEGER, 
	alert_id INTEGER, 
	staff_id INTEGER, 
	channel TEXT NOT NULL, 
	body TEXT, 
	asks TEXT, 
	urgent BOOLEAN NOT NULL, 
	lane TEXT, 
	priority INTEGER NOT NULL, 
	created_at DATETIME NOT NULL, 
	send_at DATETIME, 
	expires_at DATETIME, 
	attempts INTEGER NOT NULL, 
	status TEXT NOT NULL, 
	sid TEXT, 
	error_code INTEGER, 
	CONSTRAINT pk_outbox PRIMARY KEY (id), 
	CONSTRAINT uq_outbox_key UNIQUE ("key")
);
INSERT INTO "outbox" VALUES(1,'3b15db1b94204ac5af2a787324271359','welcome',3,1,NULL,NULL,'sms','Hello Ada. This is your home monitoring service. Your care team has asked us to check how you are each day, by text. Are you Ada or their carer, and is that OK? Reply YES or NO.
If you are very ill, call 999. To stop our texts at any time, send STOP.','1.0.consent',0,'sms',1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SM79eea084280144e62a2b1be2f3de2160',NULL);
INSERT INTO "outbox" VALUES(2,'reply:SMeffdbc949a98ff645a11fa130b7ffdb4','reply',3,1,NULL,NULL,'sms','Thank you.
Do you have any of these now?
- too breathless to say a short sentence
- breathing suddenly worse
- chest pain or pressure
- blue lips or face
- coughing blood
- cold, clammy or blotchy skin
- a rash that does not fade
- a faint, collapse or fit
- newly confused, or hard to wake
- little or no pee
Reply YES or NO.','1.1.danger',0,NULL,1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SM5b1117c0f3786d18d39541681aa91bbd',NULL);
INSERT INTO "outbox" VALUES(3,'reply:SMaca37cf08324ce566ed6ebf8b0f6f87b','reply',3,1,NULL,NULL,'sms','Sit still for 5 minutes, with warm hands.
Clip it on a finger and wait a minute.
What does your oximeter show? Send oxygen, then pulse, like 97 72.','1.1.oximeter',0,NULL,1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SMe011d273e8feebdcddae4b388986ce73',NULL);
INSERT INTO "outbox" VALUES(4,'reply:SM0165c392ad6eff748c660eb84deab380','reply',3,1,NULL,NULL,'sms','Oxygen 95, pulse 80. Wrong? Send CHANGE.
Are you short of breath?
1 Not at all
2 When I walk round the room
3 With small effort, like getting up
4 At rest, I cannot finish a sentence','1.1.breathlessness',0,NULL,1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SMc96a3524cf41095f8188526f53ded79d',NULL);
INSERT INTO "outbox" VALUES(5,'reply:SMa8e07b12b28d57f530e26e41a1c77da0','reply',3,1,NULL,NULL,'sms','How tired are you? Send a number.
1 Not tired
2 Too tired for my usual things
3 Hard to wake','1.1.fatigue',0,NULL,1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SM2937623a8eec0aa37111bb4e0687815c',NULL);
INSERT INTO "outbox" VALUES(6,'reply:SM7b82d02ed0ff386fe32cd3a572da6a46','reply',3,1,NULL,NULL,'sms','We are contacting a clinician. No call in 30 minutes? Ring 111. If worse, 999.
How is your breathing? Send a number.
1 Same or better
2 Worse than yesterday
3 Much worse in the last hour','1.1.trend',1,'direct',0,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SMe442876540e0dea85e38f2ea486f7d92',NULL);
INSERT INTO "outbox" VALUES(7,'page:1:1:2','page',2,NULL,1,2,'sms','RECAP alert 1, RED: RECAP-O2 risk 19.8%; Breathless on small effort. Reply ACCEPT 1 to take it. https://bot.example/alerts/1',NULL,0,'staff',0,'2022-01-10 10:00:00.000000',NULL,NULL,1,'delivered','SM7dcd269bb354f8b3317b289da958f5cd',NULL);
INSERT INTO "outbox" VALUES(8,'reply:SMd5597214c2257205aa31612e1a7503af','reply',3,1,NULL,NULL,'sms','Do you have a fever? Send a number.
1 No
2 Yes, I feel hot or feverish
3 Shivers that I cannot stop','1.1.fever',0,NULL,1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SMa24a232ad17f27b2ff9af8d10147303a',NULL);
INSERT INTO "outbox" VALUES(9,'reply:SMa084671e5751d74a6ef3e23d0fe58c7a','reply',3,1,NULL,NULL,'sms','Do your muscles ache? Send a number.
1 No
2 Some
3 Very bad','1.1.aches',0,NULL,1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SMc8348b9691c42d7db2fbfbf85a300772',NULL);
INSERT INTO "outbox" VALUES(10,'reply:SMc56be174188ea0edfd901f44e26b28c7','reply',3,1,NULL,NULL,'sms','How clear is your thinking? Send a number.
1 As usual
2 Less alert than usual
3 Confused','1.1.alertness',0,NULL,1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SMf57f7c5c7af728e5721ce71bcfd7c50a',NULL);
INSERT INTO "outbox" VALUES(11,'reply:SMd9537456719de7fed96565114fd3f113','reply',3,1,NULL,NULL,'sms','Sit still and count your breaths for one minute. How many? If you cannot, send SKIP.','1.1.breathing_rate',0,NULL,1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SM622188a58a180bed68523da1ec084576',NULL);
INSERT INTO "outbox" VALUES(12,'reply:SM4e538c4e9d0abf8990f36ffb0bf0d39a','reply',3,1,NULL,NULL,'sms','Thank you. We are contacting a clinician. No call in 30 minutes? Ring 111. If worse, 999. Next check-in: 09:00 tomorrow.',NULL,1,'direct',0,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SM121f7ee7995c87fdd9ede0959909bf8b',NULL);
INSERT INTO "outbox" VALUES(13,'9ebf61ac3e354dcc965db9504d9958e4','welcome',5,2,NULL,NULL,'sms','Hello Grace. This is your home monitoring service. Your care team has asked us to check how you are each day, by text. Are you Grace or their carer, and is that OK? Reply YES or NO.
If you are very ill, call 999. To stop our texts at any time, send STOP.','2.0.consent',0,'sms',1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SMcaa95f75775e21f7da60c6b026d29c31',NULL);
INSERT INTO "outbox" VALUES(14,'reply:SM6c335ce3417801a04ab6bb03c3cf9b97','reply',5,2,NULL,NULL,'sms','Thank you.
Do you have any of these now?
- too breathless to say a short sentence
- breathing suddenly worse
- chest pain or pressure
- blue lips or face
- coughing blood
- cold, clammy or blotchy skin
- a rash that does not fade
- a faint, collapse or fit
- newly confused, or hard to wake
- little or no pee
Reply YES or NO.','2.1.danger',0,NULL,1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SM750679a252944e0a211c6d4142e26d5d',NULL);
INSERT INTO "outbox" VALUES(15,'reply:SMea6af5790bfd6c19f3de5837c57e102c','reply',5,2,NULL,NULL,'sms','Sit still for 5 minutes, with warm hands.
Clip it on a finger and wait a minute.
What does your oximeter show? Send oxygen, then pulse, like 97 72.','2.1.oximeter',0,NULL,1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SM7dbed609e7dff93d9c13c090799e7168',NULL);
INSERT INTO "outbox" VALUES(16,'reply:SMbc27159e43628ece08279ea7d7347ab9','reply',5,2,NULL,NULL,'sms','Oxygen 98, pulse 70. Wrong? Send CHANGE.
Are you short of breath?
1 Not at all
2 When I walk round the room
3 With small effort, like getting up
4 At rest, I cannot finish a sentence','2.1.breathlessness',0,NULL,1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SM63623fc2f6ca9bb4b9bb8a7478ced4f3',NULL);
INSERT INTO "outbox" VALUES(17,'reply:SMf0f3e9e291d4911c4c1368ad32c6ab5f','reply',5,2,NULL,NULL,'sms','How tired are you? Send a number.
1 Not tired
2 Too tired for my usual things
3 Hard to wake','2.1.fatigue',0,NULL,1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SMa6b5dfc685e709cd460d531f2840cab0',NULL);
INSERT INTO "outbox" VALUES(18,'reply:SM53ebb28529a8fa6186272098a1ddf7f3','reply',5,2,NULL,NULL,'sms','Do you have a fever? Send a number.
1 No
2 Yes, I feel hot or feverish
3 Shivers that I cannot stop','2.1.fever',0,NULL,1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SMe991ae3c68960e3c228414ec9507a392',NULL);
INSERT INTO "outbox" VALUES(19,'reply:SMfbfaa356a97a8735cee450258ff6969c','reply',5,2,NULL,NULL,'sms','Do your muscles ache? Send a number.
1 No
2 Some
3 Very bad','2.1.aches',0,NULL,1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SM09b05c46a4e9341331607624b221c374',NULL);
INSERT INTO "outbox" VALUES(20,'reply:SM8a0787135d09da3664b05baaaaf4ce53','reply',5,2,NULL,NULL,'sms','How clear is your thinking? Send a number.
1 As usual
2 Less alert than usual
3 Confused','2.1.alertness',0,NULL,1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SM89d4527b647791590180aa83da3970db',NULL);
INSERT INTO "outbox" VALUES(21,'reply:SMc52c80bf54214431b9305c01ea9da563','reply',5,2,NULL,NULL,'sms','If it feels safe, walk 40 steps, then send your oxygen again. Stop if you are dizzy, breathless or in pain. Or send SKIP.','2.1.exertion',0,NULL,1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SM567495b6bf89aa25468d20e6522b6343',NULL);
INSERT INTO "outbox" VALUES(22,'reply:SMd1f55d68e99574b9ba04ba196e8f6fed','reply',5,2,NULL,NULL,'sms','Your oxygen is 98. Your answers look fine. Rest and drink plenty. If you feel worse, send CHECK or ring 111. If very ill, call 999. Next check-in: 09:00 tomorrow.',NULL,0,NULL,1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SMf473b1e482f58ecd66dc2adee5233a49',NULL);
INSERT INTO "outbox" VALUES(23,'9616e4dfda4d4fbab2ab03edfac46669','welcome',7,3,NULL,NULL,'sms','Hola, Inés. Somos su servicio de seguimiento en casa. Su equipo de salud nos pide que le preguntemos cada dia como esta, por mensaje. ¿Es usted Inés o quien le cuida, y esta de acuerdo? Responda SI o NO.
Si esta muy mal, llame al 999. Para no recibir mas mensajes, envie STOP.','3.0.consent',0,'sms',1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SM041120c2986ab7cd25e38ee1e4d9423d',NULL);
INSERT INTO "outbox" VALUES(24,'reply:SMda3f5e0830b0a09d9ae861a9a56ca375','reply',7,3,NULL,NULL,'whatsapp','Gracias.
¿Tiene ahora algo de esto?
- le falta el aire para decir una frase corta
- respira peor de repente
- dolor o presión en el pecho
- labios o cara azules
- tose sangre
- piel fría, húmeda o con manchas
- sarpullido que no se va al apretar
- desmayo o convulsión
- confusión nueva, o cuesta despertarle
- poca o ninguna orina
Responda SI o NO.','3.1.danger',0,NULL,1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SMfda729b1cf84c88c154e8c0557ede816',NULL);
INSERT INTO "outbox" VALUES(25,'reply:SM8ad21b563856b00dc7eb0f9a0b5e711d','reply',7,3,NULL,NULL,'whatsapp','Descanse 5 minutos, con las manos calientes.
Póngalo en un dedo y espere un minuto.
¿Qué marca su oxímetro? Envíe el oxígeno y luego el pulso, como 97 72.','3.1.oximeter',0,NULL,1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SM8f435ed46eeb65f1688368362c0e5401',NULL);
INSERT INTO "outbox" VALUES(26,'reply:SMbd9cd638dc85ba8fc1fe0b0d66387c43','reply',7,3,NULL,NULL,'whatsapp','Oxígeno 98, pulso 70. ¿Está mal? Envíe CAMBIAR.
¿Le falta el aire?
1 Nada
2 Al andar por la habitación
3 Con poco esfuerzo, al levantarme
4 En reposo, no acabo una frase','3.1.breathlessness',0,NULL,1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SMb8599bf9d0103d539998f86761c54ee7',NULL);
INSERT INTO "outbox" VALUES(27,'reply:SMcd004c3d888c4bf4007ac5a7f3af6398','reply',7,3,NULL,NULL,'whatsapp','¿Tiene cansancio? Envíe un número.
1 No
2 Demasiado para mis cosas de siempre
3 Cuesta despertarme','3.1.fatigue',0,NULL,1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SM0b0ebd6c2d68720e5d2032d693d02d90',NULL);
INSERT INTO "outbox" VALUES(28,'reply:SMbc17af4e9174eb417828367b66c39936','reply',7,3,NULL,NULL,'whatsapp','¿Tiene fiebre? Envíe un número.
1 No
2 Sí, siento calor o fiebre
3 Tiritona que no puedo parar','3.1.fever',0,NULL,1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SM68aed6d40f5eb1780e4ee30da375ccc4',NULL);
INSERT INTO "outbox" VALUES(29,'reply:SM4e9f4648f7fbf2d667a5e59f24108c46','reply',7,3,NULL,NULL,'whatsapp','¿Le duelen los músculos? Envíe un número.
1 No
2 Algo
3 Mucho','3.1.aches',0,NULL,1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SMed31f8d08be85e594ad66e9b110c1196',NULL);
INSERT INTO "outbox" VALUES(30,'reply:SMc51e6681c65c70ef9a27c47e57c5542b','reply',7,3,NULL,NULL,'whatsapp','¿Piensa con claridad? Envíe un número.
1 Como siempre
2 Menos alerta que de costumbre
3 Con confusión','3.1.alertness',0,NULL,1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SMef4ed619541ff09af39bce50705eab47',NULL);
INSERT INTO "outbox" VALUES(31,'reply:SM0d0dafa173c444b193d43c1a81130340','reply',7,3,NULL,NULL,'whatsapp','Si puede, dé 40 pasos y envíe su oxígeno otra vez. Pare si nota mareo, ahogo o dolor. O envíe SALTAR.','3.1.exertion',0,NULL,1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SMc0bec40640bceac25e2b4dc324d519bd',NULL);
INSERT INTO "outbox" VALUES(32,'reply:SM9427826225c6f1f87a51929a096e8baa','reply',7,3,NULL,NULL,'whatsapp','Su oxígeno es 98. Sus respuestas están bien. Descanse y beba agua. Si empeora, envíe REVISAR o llame al 111. Si está muy mal, al 999. Próximo control: 09:00 de mañana.',NULL,0,NULL,1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SM69767cc00fe35d8a05ba8aaaacffda6f',NULL);
INSERT INTO "outbox" VALUES(33,'cc0b78f5df204b52a892ae53f36c96cf','welcome',9,4,NULL,NULL,'sms','Hello Oscar. This is your home monitoring service. Your care team has asked us to check how you are each day, by text. Are you Oscar or their carer, and is that OK? Reply YES or NO.
If you are very ill, call 999. To stop our texts at any time, send STOP.','4.0.consent',0,'sms',1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SMba8c60f8ec3b4602a3ac8be3facf5c2e',NULL);
INSERT INTO "outbox" VALUES(34,'reply:SM19ff15d4ddecaacd748602036f4a933f','reply',9,4,NULL,NULL,'sms','Thank you.
Do you have any of these now?
- too breathless to say a short sentence
- breathing suddenly worse
- chest pain or pressure
- blue lips or face
- coughing blood
- cold, clammy or blotchy skin
- a rash that does not fade
- a faint, collapse or fit
- newly confused, or hard to wake
- little or no pee
Reply YES or NO.','4.1.danger',0,NULL,1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SM9539e5b35f916093aa582de7f6647bf3',NULL);
INSERT INTO "outbox" VALUES(35,'reply:SM1fe8a5e21d7762e85afd0be118dedf46','reply',9,4,NULL,NULL,'sms','Sit still for 5 minutes, with warm hands.
Clip it on a finger and wait a minute.
What does your oximeter show? Send oxygen, then pulse, like 97 72.','4.1.oximeter',0,NULL,1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SMdcd7c6931696ae70f559a6ef39239047',NULL);
INSERT INTO "outbox" VALUES(36,'reply:SM19f1b73b985e47050811a878cb97337c','reply',9,4,NULL,NULL,'sms','Oxygen 98, pulse 70. Wrong? Send CHANGE.
Are you short of breath?
1 Not at all
2 When I walk round the room
3 With small effort, like getting up
4 At rest, I cannot finish a sentence','4.1.breathlessness',0,NULL,1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SM0b3481dc92d94b67a3262191c492ead7',NULL);
INSERT INTO "outbox" VALUES(37,'reply:SM8d28e8d246a54034a4b691b4c1c23fd5','reply',9,4,NULL,NULL,'sms','How tired are you? Send a number.
1 Not tired
2 Too tired for my usual things
3 Hard to wake','4.1.fatigue',0,NULL,1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SMbb301be445397f170f58c11bc09f23ef',NULL);
INSERT INTO "outbox" VALUES(38,'reply:SMc4561517def43c79ead40ee72920be11','reply',9,4,NULL,NULL,'sms','Do you have a fever? Send a number.
1 No
2 Yes, I feel hot or feverish
3 Shivers that I cannot stop','4.1.fever',0,NULL,1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SMba66898d29fac2e98111b00c40714cc9',NULL);
INSERT INTO "outbox" VALUES(39,'reply:SM7e3bf255a79e584d40a397a5b9bbc9e6','reply',9,4,NULL,NULL,'sms','Do your muscles ache? Send a number.
1 No
2 Some
3 Very bad','4.1.aches',0,NULL,1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SMc51e151e5faad039b99dc6040eb777f8',NULL);
INSERT INTO "outbox" VALUES(40,'reply:SM8d745e8b099c25b13624eaae6bc3035e','reply',9,4,NULL,NULL,'sms','How clear is your thinking? Send a number.
1 As usual
2 Less alert than usual
3 Confused','4.1.alertness',0,NULL,1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SMd86b5b1990dfce42cdac6a9b1837e430',NULL);
INSERT INTO "outbox" VALUES(41,'reply:SMada996f3d59255a1bc7b82c3a4390b5e','reply',9,4,NULL,NULL,'sms','If it feels safe, walk 40 steps, then send your oxygen again. Stop if you are dizzy, breathless or in pain. Or send SKIP.','4.1.exertion',0,NULL,1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SM4c7f47311a8125a116e61ddf3d315aef',NULL);
INSERT INTO "outbox" VALUES(42,'reply:SM981ab354c978e1c9e6f344e7e9194ae6','reply',9,4,NULL,NULL,'sms','Your oxygen is 98. Your answers look fine. Rest and drink plenty. If you feel worse, send CHECK or ring 111. If very ill, call 999. Next check-in: 09:00 tomorrow.',NULL,0,NULL,1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SM1712723139b500db9176f6f303979e08',NULL);
INSERT INTO "outbox" VALUES(43,'51c8c11ce90a42f396bb25f0f028d45d','welcome',11,5,NULL,NULL,'sms','Hello Paula. This is your home monitoring service. Your care team has asked us to check how you are each day, by text. Are you Paula or their carer, and is that OK? Reply YES or NO.
If you are very ill, call 999. To stop our texts at any time, send STOP.','5.0.consent',0,'sms',1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SM8eb55858a91a5070d2239e8f69cf5b8d',NULL);
INSERT INTO "outbox" VALUES(44,'reply:SM4c074adec389aec528724af37875ccfe','reply',11,5,NULL,NULL,'sms','Thank you.
Do you have any of these now?
- too breathless to say a short sentence
- breathing suddenly worse
- chest pain or pressure
- blue lips or face
- coughing blood
- cold, clammy or blotchy skin
- a rash that does not fade
- a faint, collapse or fit
- newly confused, or hard to wake
- little or no pee
Reply YES or NO.','5.1.danger',0,NULL,1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SMd7a546d7998cbb0285e307c1772dfa53',NULL);
INSERT INTO "outbox" VALUES(45,'reply:SMffe7c8c8345e0c3972b7649de4b975ed','reply',11,5,NULL,NULL,'sms','Sit still for 5 minutes, with warm hands.
Clip it on a finger and wait a minute.
What does your oximeter show? Send oxygen, then pulse, like 97 72.','5.1.oximeter',0,NULL,1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SM64bcf18a721cb6c6542c982845a54684',NULL);
INSERT INTO "outbox" VALUES(46,'reply:SMa039db87f13f2bbf00f0b31da8e45905','reply',11,5,NULL,NULL,'sms','Oxygen 98, pulse 70. Wrong? Send CHANGE.
Are you short of breath?
1 Not at all
2 When I walk round the room
3 With small effort, like getting up
4 At rest, I cannot finish a sentence','5.1.breathlessness',0,NULL,1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SMdef0c9fba9983135d65750abca823a45',NULL);
INSERT INTO "outbox" VALUES(47,'reply:SMe02fd9652d86424ac4fb88bdbfe3c103','reply',11,5,NULL,NULL,'sms','How tired are you? Send a number.
1 Not tired
2 Too tired for my usual things
3 Hard to wake','5.1.fatigue',0,NULL,1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SM97c122fb5d4bc29e74f36f1c50a78ae7',NULL);
INSERT INTO "outbox" VALUES(48,'reply:SMefd8d1880e26931c63d87a54ab0d065f','reply',11,5,NULL,NULL,'sms','Do you have a fever? Send a number.
1 No
2 Yes, I feel hot or feverish
3 Shivers that I cannot stop','5.1.fever',0,NULL,1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SMdb64f45cb9297ace769ed1c31928cae0',NULL);
INSERT INTO "outbox" VALUES(49,'reply:SM0788d196f6d2cbcbe39c2e139ad43bb4','reply',11,5,NULL,NULL,'sms','Do your muscles ache? Send a number.
1 No
2 Some
3 Very bad','5.1.aches',0,NULL,1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SM321839979bd2b4a7cb7bef1aaee3a236',NULL);
INSERT INTO "outbox" VALUES(50,'reply:SM116f11155cbe2fd73523995d064d8738','reply',11,5,NULL,NULL,'sms','How clear is your thinking? Send a number.
1 As usual
2 Less alert than usual
3 Confused','5.1.alertness',0,NULL,1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SMe18111c2402febea7fa538c2281fbe22',NULL);
INSERT INTO "outbox" VALUES(51,'reply:SMdf6496df899cad0933f6935c20969aee','reply',11,5,NULL,NULL,'sms','If it feels safe, walk 40 steps, then send your oxygen again. Stop if you are dizzy, breathless or in pain. Or send SKIP.','5.1.exertion',0,NULL,1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SM72d6e768e28f9c390ed68af4f72dab3c',NULL);
INSERT INTO "outbox" VALUES(52,'reply:SMa2bd10abcb88b34f89df5eabd5b80d1a','reply',11,5,NULL,NULL,'sms','Thank you. Your answers look fine. Rest and drink plenty. If you feel worse, send CHECK or ring 111. If very ill, call 999. Next check-in: 09:00 tomorrow.',NULL,0,NULL,1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SM035a688c1fb41f99b5391203dfcb9e91',NULL);
INSERT INTO "outbox" VALUES(53,'047baa0f77c5421cbc1bfb352e809b78','welcome',13,6,NULL,NULL,'sms','Hello Derek. This is your home monitoring service. Your care team has asked us to check how you are each day, by text. Are you Derek or their carer, and is that OK? Reply YES or NO.
If you are very ill, call 999. To stop our texts at any time, send STOP.','6.0.consent',0,'sms',1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SM30cf46b083d9301fe538100b5273dd53',NULL);
INSERT INTO "outbox" VALUES(54,'reply:SM0a3f744820af4198c4a10c5cc8595514','reply',13,6,NULL,NULL,'sms','Thank you.
Do you have any of these now?
- too breathless to say a short sentence
- breathing suddenly worse
- chest pain or pressure
- blue lips or face
- coughing blood
- cold, clammy or blotchy skin
- a rash that does not fade
- a faint, collapse or fit
- newly confused, or hard to wake
- little or no pee
Reply YES or NO.','6.1.danger',0,NULL,1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SMcdb20b4db84b7b0e315015b589c2f5fb',NULL);
INSERT INTO "outbox" VALUES(55,'reply:SMa4414491c70dedb358e688193b91fe08','reply',13,6,NULL,NULL,'sms','Are you short of breath?
1 Not at all
2 When I walk round the room
3 With small effort, like getting up
4 At rest, I cannot finish a sentence','6.1.breathlessness',0,NULL,1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SM5d79abe1439f307b8cb23402b2ddbb7d',NULL);
INSERT INTO "outbox" VALUES(56,'reply:SM375b03b6f57ba5644cf2248e8805e9a5','reply',13,6,NULL,NULL,'sms','How tired are you? Send a number.
1 Not tired
2 Too tired for my usual things
3 Hard to wake','6.1.fatigue',0,NULL,1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SMd792eba1c4fcb8d852eae922d0caee0e',NULL);
INSERT INTO "outbox" VALUES(57,'reply:SMf4eb3d1b81a741fccc98fa95d24d553f','reply',13,6,NULL,NULL,'sms','Do you have a fever? Send a number.
1 No
2 Yes, I feel hot or feverish
3 Shivers that I cannot stop','6.1.fever',0,NULL,1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SM12ac7e02950a6cf8f031cade49d067ea',NULL);
INSERT INTO "outbox" VALUES(58,'reply:SMa700ad438a470051c1a82e3618f8558b','reply',13,6,NULL,NULL,'sms','Do your muscles ache? Send a number.
1 No
2 Some
3 Very bad','6.1.aches',0,NULL,1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SM1099303a2fb62a46ae58f7fc81208a9f',NULL);
INSERT INTO "outbox" VALUES(59,'reply:SMf5be948b45ac8ff411eb9e9d1e885fc7','reply',13,6,NULL,NULL,'sms','How clear is your thinking? Send a number.
1 As usual
2 Less alert than usual
3 Confused','6.1.alertness',0,NULL,1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SMb2f5a13cb5c4795e8e94a79b3e414e1d',NULL);
INSERT INTO "outbox" VALUES(60,'reply:SMd8cf3df295d8c011f7d41f06eb2c4b5a','reply',13,6,NULL,NULL,'sms','Thank you. Your answers look fine. Rest and drink plenty. If you feel worse, send CHECK or ring 111. If very ill, call 999. Next check-in: 09:00 tomorrow.',NULL,0,NULL,1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SMaa8e2d7532646734a65aecac6e72f5cf',NULL);
INSERT INTO "outbox" VALUES(61,'017019cbf25d44749c62acac33cf2a64','follow_up',13,6,NULL,NULL,'sms','Hello Derek. Your check-ins have now ended. Thank you for taking part. Very ill? Call 999. For advice, ring 111.',NULL,0,'sms',1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SM0d26ba74903816964f0fef04d13208bd',NULL);
INSERT INTO "outbox" VALUES(62,'bf8b645ad84d47d3902678402273688c','welcome',17,8,NULL,NULL,'sms','Hello Quentin. This is your home monitoring service. Your care team has asked us to check how you are each day, by text. Are you Quentin or their carer, and is that OK? Reply YES or NO.
If you are very ill, call 999. To stop our texts at any time, send STOP.','8.0.consent',0,'sms',1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SM772a0f0ef2b998eede2364e3416420a1',NULL);
INSERT INTO "outbox" VALUES(63,'reply:SM049b2a5810b19ee8611653a11d8e7f9d','reply',17,8,NULL,NULL,'sms','Thank you.
Do you have any of these now?
- too breathless to say a short sentence
- breathing suddenly worse
- chest pain or pressure
- blue lips or face
- coughing blood
- cold, clammy or blotchy skin
- a rash that does not fade
- a faint, collapse or fit
- newly confused, or hard to wake
- little or no pee
Reply YES or NO.','8.1.danger',0,NULL,1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SM63824f5132f74688165a800b82edf715',NULL);
INSERT INTO "outbox" VALUES(64,'reply:SMd91ba4e90e8626d97ff89c93d31a62aa','reply',17,8,NULL,NULL,'sms','Sit still for 5 minutes, with warm hands.
Clip it on a finger and wait a minute.
What does your oximeter show? Send oxygen, then pulse, like 97 72.','8.1.oximeter',0,NULL,1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SM0edf792bbf37c7104e642fb729df0e14',NULL);
INSERT INTO "outbox" VALUES(65,'reply:SM238f3b7ed43bcf6715c1b6701f4c3217','reply',17,8,NULL,NULL,'sms','Oxygen 98, pulse 70. Wrong? Send CHANGE.
Are you short of breath?
1 Not at all
2 When I walk round the room
3 With small effort, like getting up
4 At rest, I cannot finish a sentence','8.1.breathlessness',0,NULL,1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SMebfe463753629984953b7faadb8844e3',NULL);
INSERT INTO "outbox" VALUES(66,'reply:SM1c0b04df3209320e5357b305f1bf78eb','reply',17,8,NULL,NULL,'sms','How tired are you? Send a number.
1 Not tired
2 Too tired for my usual things
3 Hard to wake','8.1.fatigue',0,NULL,1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SMffbb5324a69a8a3ceed4b42cb510370c',NULL);
INSERT INTO "outbox" VALUES(67,'reply:SM5075101fae25fe3b00eb81b8935829b8','reply',17,8,NULL,NULL,'sms','Do you have a fever? Send a number.
1 No
2 Yes, I feel hot or feverish
3 Shivers that I cannot stop','8.1.fever',0,NULL,1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SM730f223e07353fed39da1cda729be058',NULL);
INSERT INTO "outbox" VALUES(68,'reply:SMb4ef2161151f463b78cd0346a3d6aef8','reply',17,8,NULL,NULL,'sms','Do your muscles ache? Send a number.
1 No
2 Some
3 Very bad','8.1.aches',0,NULL,1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SM5d133b06bd08eceeee5588f2a196ba64',NULL);
INSERT INTO "outbox" VALUES(69,'reply:SM710538cba1d68326b9fca2e49095150b','reply',17,8,NULL,NULL,'sms','How clear is your thinking? Send a number.
1 As usual
2 Less alert than usual
3 Confused','8.1.alertness',0,NULL,1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SM8865ec1c26c533998d2b4984e295cfeb',NULL);
INSERT INTO "outbox" VALUES(70,'reply:SM4f7c84a99da9ceafbc88cbdc367e038f','reply',17,8,NULL,NULL,'sms','If it feels safe, walk 40 steps, then send your oxygen again. Stop if you are dizzy, breathless or in pain. Or send SKIP.','8.1.exertion',0,NULL,1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SM62151588edea0d34fdd3a0c04d96a241',NULL);
INSERT INTO "outbox" VALUES(71,'reply:SM517fc16482f460b4ee1b58eb9c07ddab','reply',17,8,NULL,NULL,'sms','Your oxygen is 98. Your answers look fine. Rest and drink plenty. If you feel worse, send CHECK or ring 111. If very ill, call 999. Next check-in: 09:30 tomorrow.',NULL,0,NULL,1,'2022-01-10 10:00:00.000000',NULL,'2022-01-10 14:00:00.000000',1,'delivered','SMd598d0d0d345ef4682ef29d336f50e97',NULL);
INSERT INTO "outbox" VALUES(72,'198f8299f85f41628678ae017174b233','welcome',19,9,NULL,NULL,'sms','Hello Lionel. This is your home monitoring service. Your care team has asked us to check how you are each day, by text. Are you Lionel or their carer, and is that OK? Reply YES or NO.
If you are very ill, call 999. To stop our texts at any time, send STOP.','9.0.consent',0,'sms',1,'2022-01-10 19:00:00.000000',NULL,'2022-01-10 23:00:00.000000',1,'delivered','SM0f9efde6c2f56ec883b39d80a59973b4',NULL);
INSERT INTO "outbox" VALUES(73,'reply:SM60904006b4a575f8fca2e64dba36e313','reply',19,9,NULL,NULL,'sms','Thank you.
Do you have any of these now?
- too breathless to say a short sentence
- breathing suddenly worse
- chest pain or pressure
- blue lips or face
- coughing blood
- cold, clammy or blotchy skin
- a rash that does not fade
- a faint, collapse or fit
- newly confused, or hard to wake
- little or no pee
Reply YES or NO.','9.1.danger',0,NULL,1,'2022-01-10 19:00:00.000000',NULL,'2022-01-10 23:00:00.000000',1,'delivered','SM90a3cd60248c6a714223fe730d2a0b7b',NULL);
INSERT INTO "outbox" VALUES(74,'reply:SMde4e9171adcb4b7b360153de009396a5','reply',19,9,NULL,NULL,'sms','Sit still for 5 minutes, with warm hands.
Clip it on a finger and wait a minute.
What does your oximeter show? Send oxygen, then pulse, like 97 72.','9.1.oximeter',0,NULL,1,'2022-01-10 19:00:00.000000',NULL,'2022-01-10 23:00:00.000000',1,'delivered','SM0322c80cc96d56540309a335ddcc48f3',NULL);
INSERT INTO "outbox" VALUES(75,'reply:SM161ae2f88120415647ecae06c10bd249','reply',19,9,NULL,NULL,'sms','Oxygen 98, pulse 70. Wrong? Send CHANGE.
Are you short of breath?
1 Not at all
2 When I walk round the room
3 With small effort, like getting up
4 At rest, I cannot finish a sentence','9.1.breathlessness',0,NULL,1,'2022-01-10 19:00:00.000000',NULL,'2022-01-10 23:00:00.000000',1,'delivered','SMa047547202b3286eba7c55a37b3b6dde',NULL);
INSERT INTO "outbox" VALUES(76,'2a298674ad1c4b0798eef0e54ba7479d','welcome',21,10,NULL,NULL,'sms','Hello Abby. This is your home monitoring service. Your care team has asked us to check how you are each day, by text. Are you Abby or their carer, and is that OK? Reply YES or NO.
If you are very ill, call 999. To stop our texts at any time, send STOP.','10.0.consent',0,'sms',1,'2022-01-11 05:00:00.000000',NULL,'2022-01-11 09:00:00.000000',1,'delivered','SMdabaf2ab438881a952d88be07cfb60ca',NULL);
INSERT INTO "outbox" VALUES(77,'reply:SMd193e470953445bbfe1086a74db891cf','reply',21,10,NULL,NULL,'sms','Thank you.
Do you have any of these now?
- too breathless to say a short sentence
- breathing suddenly worse
- chest pain or pressure
- blue lips or face
- coughing blood
- cold, clammy or blotchy skin
- a rash that does not fade
- a faint, collapse or fit
- newly confused, or hard to wake
- little or no pee
Reply YES or NO.','10.1.danger',0,NULL,1,'2022-01-11 05:00:00.000000',NULL,'2022-01-11 09:00:00.000000',1,'delivered','SM128c4ea5950ed03e9ebbbca3a8ecda02',NULL);
INSERT INTO "outbox" VALUES(78,'reply:SM7f8c361af878157db27be511a7f422a4','reply',21,10,NULL,NULL,'sms','Sit still for 5 minutes, with warm hands.
Clip it on a finger and wait a minute.
What does your oximeter show? Send oxygen, then pulse, like 97 72.','10.1.oximeter',0,NULL,1,'2022-01-11 05:00:00.000000',NULL,'2022-01-11 09:00:00.000000',1,'delivered','SMf77c532c533b055797212a591f521991',NULL);
INSERT INTO "outbox" VALUES(79,'1013cd7f337541b6bdf71109a67f8770','follow_up',21,10,NULL,NULL,'sms','Hello Abby. We have not heard from you. Sit still for 5 minutes, with warm hands.
Clip it on a finger and wait a minute.
What does your oximeter show? Send oxygen, then pulse, like 97 72.','10.1.oximeter',0,'sms',1,'2022-01-11 08:00:00.000000',NULL,'2022-01-11 12:00:00.000000',1,'delivered','SM9d3f206b32991dc0ab13732c8b8952d7',NULL);
INSERT INTO "outbox" VALUES(80,'notice:2022-01-11T08','notice',2,NULL,NULL,2,'sms','RECAP: 1 new on the worklist, none urgent. https://bot.example/',NULL,0,'staff',1,'2022-01-11 08:00:00.000000',NULL,'2022-01-11 08:30:00.000000',1,'delivered','SM7f32c56cdeafab3de57873f986c10013',NULL);
INSERT INTO "outbox" VALUES(81,'604f24823072435caf112b5eade6ada0','welcome',23,11,NULL,NULL,'sms','Hello Olive. This is your home monitoring service. Your care team has asked us to check how you are each day, by text. Are you Olive or their carer, and is that OK? Reply YES or NO.
If you are very ill, call 999. To stop our texts at any time, send STOP.','11.0.consent',0,'sms',1,'2022-01-11 08:25:00.000000',NULL,'2022-01-11 12:25:00.000000',1,'delivered','SM20c7a3e94017a372c4a204287ffbb6b2',NULL);
INSERT INTO "outbox" VALUES(82,'reply:SM8c062c43a2454a3fa0eeea9a1571a3be','reply',23,11,NULL,NULL,'sms','Thank you.
Do you have any of these now?
- too breathless to say a short sentence
- breathing suddenly worse
- chest pain or pressure
- blue lips or face
- coughing blood
- cold, clammy or blotchy skin
- a rash that does not fade
- a faint, collapse or fit
- newly confused, or hard to wake
- little or no pee
Reply YES or NO.','11.1.danger',0,NULL,1,'2022-01-11 08:25:00.000000',NULL,'2022-01-11 12:25:00.000000',1,'delivered','SMb0f7ed2a8a05de8105ef0c4e1276a1a3',NULL);
INSERT INTO "outbox" VALUES(83,'reply:SMfb0628bd3cf59d6966b951295a575c9c','reply',23,11,NULL,NULL,'sms','Sit still for 5 minutes, with warm hands.
Clip it on a finger and wait a minute.
What does your oximeter show? Send oxygen, then pulse, like 97 72.','11.1.oximeter',0,NULL,1,'2022-01-11 08:25:00.000000',NULL,'2022-01-11 12:25:00.000000',1,'delivered','SM46abc4ff214ae1096d074924552aa820',NULL);
INSERT INTO "outbox" VALUES(84,'reply:SM061dfc26d349812161fea0fc415b761d','reply',23,11,NULL,NULL,'sms','Oxygen 94, pulse 80. Wrong? Send CHANGE.
That is a bit low. Sit still for 5 minutes, warm your hand and measure again. Send the new number.','11.1.oximeter',0,NULL,1,'2022-01-11 08:25:00.000000',NULL,'2022-01-11 12:25:00.000000',1,'delivered','SM346f10792c0947182f52f8458db2e34b',NULL);
INSERT INTO "outbox" VALUES(85,'prompt:2022-01-11T09:00:1','prompt',3,1,NULL,NULL,'sms','Hello Ada. It is time for your check-in.
Do you have any of these now?
- too breathless to say a short sentence
- breathing suddenly worse
- chest pain or pressure
- blue lips or face
- coughing blood
- cold, clammy or blotchy skin
- a rash that does not fade
- a faint, collapse or fit
- newly confused, or hard to wake
- little or no pee
Reply YES or NO.','1.2.danger',0,'sms',2,'2022-01-11 09:00:00.000000',NULL,'2022-01-12 00:00:00.000000',1,'delivered','SM06bca6012a3356e2e075ea9bbabc08d8',NULL);
INSERT INTO "outbox" VALUES(86,'prompt:2022-01-11T09:00:2','prompt',5,2,NULL,NULL,'sms','Hello Grace. It is time for your check-in.
Do you have any of these now?
- too breathless to say a short sentence
- breathing suddenly worse
- chest pain or pressure
- blue lips or face
- coughing blood
- cold, clammy or blotchy skin
- a rash that does not fade
- a faint, collapse or fit
- newly confused, or hard to wake
- little or no pee
Reply YES or NO.','2.2.danger',0,'sms',2,'2022-01-11 09:00:00.000000',NULL,'2022-01-12 00:00:00.000000',1,'delivered','SM94eebfbbb25c19af7e1912e3d745a85e',NULL);
INSERT INTO "outbox" VALUES(87,'prompt:2022-01-11T09:00:4','prompt',9,4,NULL,NULL,'sms','Hello Oscar. It is time for your check-in.
Do you have any of these now?
- too breathless to say a short sentence
- breathing suddenly worse
- chest pain or pressure
- blue lips or face
- coughing blood
- cold, clammy or blotchy skin
- a rash that does not fade
- a faint, collapse or fit
- newly confused, or hard to wake
- little or no pee
Reply YES or NO.','4.2.danger',0,'sms',2,'2022-01-11 09:00:00.000000',NULL,'2022-01-12 00:00:00.000000',1,'delivered','SM892b09a8f991a43694796460b1181fa1',NULL);
INSERT INTO "outbox" VALUES(88,'prompt:2022-01-11T09:00:3','prompt',7,3,NULL,NULL,'whatsapp','Hola, Inés. Es la hora de su control.
¿Tiene ahora algo de esto?
- le falta el aire para decir una frase corta
- respira peor de repente
- dolor o presión en el pecho
- labios o cara azules
- tose sangre
- piel fría, húmeda o con manchas
- sarpullido que no se va al apretar
- desmayo o convulsión
- confusión nueva, o cuesta despertarle
- poca o ninguna orina
Responda SI o NO.','3.2.danger',0,'whatsapp',2,'2022-01-11 09:00:00.000000',NULL,'2022-01-12 00:00:00.000000',1,'delivered','SMea25eb89e0a78098f1cb8e6752166ad8',NULL);
INSERT INTO "outbox" VALUES(89,'prompt:2022-01-11T09:00:7','prompt',15,7,NULL,NULL,'telephone',NULL,NULL,0,'direct',2,'2022-01-11 09:00:00.000000',NULL,'2022-01-12 00:00:00.000000',0,'cancelled',NULL,NULL);
INSERT INTO "outbox" VALUES(90,'notice:2022-01-11T09','notice',2,NULL,NULL,2,'sms','RECAP: 1 new on the worklist, none urgent. https://bot.example/',NULL,0,'staff',1,'2022-01-11 09:00:00.000000',NULL,'2022-01-11 09:30:00.000000',1,'delivered','SM241193aad1cff61e26ff7dfe8af8e52f',NULL);
INSERT INTO "outbox" VALUES(91,'page:3:1:2','page',2,NULL,3,2,'sms','RECAP alert 3, RED: Oxygen 94%, and no repeat reading. Reply ACCEPT 3 to take it. https://bot.example/alerts/3',NULL,0,'staff',0,'2022-01-11 09:25:00.000000',NULL,NULL,1,'delivered','SMb16a620db57d733f9722f2d48aa9811a',NULL);
INSERT INTO "outbox" VALUES(92,'8677508015b943a18ace07f8afaf2282','follow_up',23,11,NULL,NULL,'sms','We are contacting a clinician. No call in 30 minutes? Ring 111. If worse, 999.
Are you short of breath?
1 Not at all
2 When I walk round the room
3 With small effort, like getting up
4 At rest, I cannot finish a sentence','11.1.breathlessness',1,'direct',0,'2022-01-11 09:25:00.000000',NULL,'2022-01-11 13:25:00.000000',1,'delivered','SM2276ebbc13c3f0355b17056bfb0b6eb2',NULL);
INSERT INTO "outbox" VALUES(93,'reply:SMe506c373a9d1ec20ddc99199a7aa83f7','reply',5,2,NULL,NULL,'sms','What does your oximeter show? Send oxygen, then pulse, like 97 72.','2.2.oximeter',0,NULL,1,'2022-01-11 09:28:00.000000',NULL,'2022-01-11 13:28:00.000000',1,'delivered','SMa9075a3b8ef726ab9b71611b48785cbf',NULL);
INSERT INTO "outbox" VALUES(94,'reply:SM560b0b6ca74daeee23a73fef795a9a27','reply',5,2,NULL,NULL,'sms','Oxygen 97, pulse 72. Wrong? Send CHANGE.
Are you short of breath?
1 Not at all
2 When I walk round the room
3 With small effort, like getting up
4 At rest, I cannot finish a sentence','2.2.breathlessness',0,NULL,1,'2022-01-11 09:28:00.000000',NULL,'2022-01-11 13:28:00.000000',1,'delivered','SMd8f132286c1338745a55551c450fe17a',NULL);
INSERT INTO "outbox" VALUES(95,'93de7db3055b4ac6b707cabe47ea1435','welcome',25,12,NULL,NULL,'sms','Hello Ivy. This is your home monitoring service. Your care team has asked us to check how you are each day, by text. Are you Ivy or their carer, and is that OK? Reply YES or NO.
If you are very ill, call 999. To stop our texts at any time, send STOP.','12.0.consent',0,'sms',1,'2022-01-11 09:28:00.000000',NULL,'2022-01-11 13:28:00.000000',1,'delivered','SM1d3a423bd05c6734783fc5d02205e661',NULL);
INSERT INTO "outbox" VALUES(96,'0f84dc3aee314eaaaba9a27af2fd81b8','welcome',27,13,NULL,NULL,'sms','Hello Lena. This is your home monitoring service. Your care team has asked us to check how you are each day, by text. Are you Lena or their carer, and is that OK? Reply YES or NO.
If you are very ill, call 999. To stop our texts at any time, send STOP.','13.0.consent',0,'sms',1,'2022-01-11 09:28:00.000000',NULL,'2022-01-11 13:28:00.000000',1,'delivered','SMf0c7347966be050671842f668f26f513',NULL);
INSERT INTO "outbox" VALUES(97,'reply:SM1dac19faa5e67566793aadc445dcb8da','reply',27,13,NULL,NULL,'sms','Thank you.
Do you have any of these now?
- too breathless to say a short sentence
- breathing suddenly worse
- chest pain or pressure
- blue lips or face
- coughing blood
- cold, clammy or blotchy skin
- a rash that does not fade
- a faint, collapse or fit
- newly confused, or hard to wake
- little or no pee
Reply YES or NO.','13.1.danger',0,NULL,1,'2022-01-11 09:28:00.000000',NULL,'2022-01-11 13:28:00.000000',1,'delivered','SMa165c203d27186f60f49736fde48dcff',NULL);
INSERT INTO "outbox" VALUES(98,'reply:SM7fe718d50f6ae5102903fca5f8963ffa','reply',27,13,NULL,NULL,'sms','Sit still for 5 minutes, with warm hands.
Clip it on a finger and wait a minute.
What does your oximeter show? Send oxygen, then pulse, like 97 72.','13.1.oximeter',0,NULL,1,'2022-01-11 09:28:00.000000',NULL,'2022-01-11 13:28:00.000000',1,'delivered','SMdfc17a9940fa6068c8cdbb59b6a93f66',NULL);
INSERT INTO "outbox" VALUES(99,'reply:SMe831c09e725a9d9ca83fbd9bd5b1d445','reply',27,13,NULL,NULL,'sms','Oxygen 94, pulse 80. Wrong? Send CHANGE.
That is a bit low. Sit still for 5 minutes, warm your hand and measure again. Send the new number.','13.1.oximeter',0,NULL,1,'2022-01-11 09:28:00.000000',NULL,'2022-01-11 13:28:00.000000',1,'delivered','SM718550f97b15f3c1defc39aa0d157b2a',NULL);
INSERT INTO "outbox" VALUES(100,'ac7ebe5f9d4e4433b11c7f30485bdf68','welcome',29,14,NULL,NULL,'sms','Hello Pat. This is your home monitoring service. Your care team has asked us to check how you are each day, by text. Are you Pat or their carer, and is that OK? Reply YES or NO.
If you are very ill, call 999. To stop our texts at any time, send STOP.','14.0.consent',0,'sms',1,'2022-01-11 09:28:00.000000',NULL,'2022-01-11 13:28:00.000000',1,'delivered','SM2230170bdaa3dc0c5b81b7ab8574c147',NULL);
INSERT INTO "outbox" VALUES(101,'reply:SM59c815e6ff444a79d0311d89f576daf0','reply',29,14,NULL,NULL,'sms','Thank you.
Do you have any of these now?
- too breathless to say a short sentence
- breathing suddenly worse
- chest pain or pressure
- blue lips or face
- coughing blood
- cold, clammy or blotchy skin
- a rash that does not fade
- a faint, collapse or fit
- newly confused, or hard to wake
- little or no pee
Reply YES or NO.','14.1.danger',0,NULL,1,'2022-01-11 09:28:00.000000',NULL,'2022-01-11 13:28:00.000000',1,'delivered','SM3ef53450fa9916e328c482708decce4d',NULL);
INSERT INTO "outbox" VALUES(102,'reply:SMfa75cf3f2fb5bcbd641a029fd9505745','reply',29,14,NULL,NULL,'sms','Sit still for 5 minutes, with warm hands.
Clip it on a finger and wait a minute.
What does your oximeter show? Send oxygen, then pulse, like 97 72.','14.1.oximeter',0,NULL,1,'2022-01-11 09:28:00.000000',NULL,'2022-01-11 13:28:00.000000',1,'delivered','SMf72bbe8239eb76b10eafe182eed3af78',NULL);
INSERT INTO "outbox" VALUES(103,'reply:SMab64c7438d8621b5a9dfe9fa640c403f','reply',29,14,NULL,NULL,'sms','Which number is your oxygen, 98 or 89? It is marked SpO2 or %. Send just that number.','14.1.oximeter',0,NULL,1,'2022-01-11 09:28:00.000000',NULL,'2022-01-11 13:28:00.000000',1,'delivered','SM3c9f782be8957ecc4a28d1030dbdf989',NULL);
INSERT INTO "outbox" VALUES(104,'be122d35ba9240c6b4eef08153add727','welcome',31,15,NULL,NULL,'sms','Hello Colin. This is your home monitoring service. Your care team has asked us to check how you are each day, by text. Are you Colin or their carer, and is that OK? Reply YES or NO.
If you are very ill, call 999. To stop our texts at any time, send STOP.','15.0.consent',0,'sms',1,'2022-01-11 09:28:00.000000',NULL,'2022-01-11 13:28:00.000000',1,'delivered','SM2a207e366f0c11829cd4cbb2e0efbf72',NULL);
INSERT INTO "outbox" VALUES(105,'reply:SM9123adfe413d2c1fac4208a03b72d8ed','reply',31,15,NULL,NULL,'sms','Thank you.
Do you have any of these now?
- too breathless to say a short sentence
- breathing suddenly worse
- chest pain or pressure
- blue lips or face
- coughing blood
- cold, clammy or blotchy skin
- a rash that does not fade
- a faint, collapse or fit
- newly confused, or hard to wake
- little or no pee
Reply YES or NO.','15.1.danger',0,NULL,1,'2022-01-11 09:28:00.000000',NULL,'2022-01-11 13:28:00.000000',1,'delivered','SM6849e2de9523f0ec3c9ee4af8359c228',NULL);
INSERT INTO "outbox" VALUES(106,'reply:SMc0446b6aadc13bd88d86246ae867d445','reply',31,15,NULL,NULL,'sms','Sit still for 5 minutes, with warm hands.
Clip it on a finger and wait a minute.
What does your oximeter show? Send oxygen, then pulse, like 97 72.','15.1.oximeter',0,NULL,1,'2022-01-11 09:28:00.000000',NULL,'2022-01-11 13:28:00.000000',1,'delivered','SM4a4ec00d819a29b130a021e8cd1e4fe3',NULL);
INSERT INTO "outbox" VALUES(107,'reply:SM3bb1c759f54844d928d0c75de10c6f60','reply',31,15,NULL,NULL,'sms','Oxygen 96, pulse 70. Wrong? Send CHANGE.
Are you short of breath?
1 Not at all
2 When I walk round the room
3 With small effort, like getting up
4 At rest, I cannot finish a sentence','15.1.breathlessness',0,NULL,1,'2022-01-11 09:28:00.000000',NULL,'2022-01-11 13:28:00.000000',1,'delivered','SMe491b0dd0aa26fe0d18c9b184a070b17',NULL);
INSERT INTO "outbox" VALUES(108,'reply:SMce5828d667cceef0782afc8876659c83','reply',31,15,NULL,NULL,'sms','Let''s put that right.
What does your oximeter show? Send oxygen, then pulse, like 97 72.','15.1.oximeter',0,NULL,1,'2022-01-11 09:28:00.000000',NULL,'2022-01-11 13:28:00.000000',1,'delivered','SM1cb57fca805db222d0c8c02f937dba5e',NULL);
INSERT INTO "outbox" VALUES(109,'8e28a07fb82e44498069eb87d3db9ef3','welcome',33,16,NULL,NULL,'sms','Hello Nora. This is your home monitoring service. Your care team has asked us to check how you are each day, by text. Are you Nora or their carer, and is that OK? Reply YES or NO.
If you are very ill, call 999. To stop our texts at any time, send STOP.','16.0.consent',0,'sms',1,'2022-01-11 09:28:00.000000',NULL,'2022-01-11 13:28:00.000000',1,'delivered','SM0407b4373321bef33fe79268e326fa10',NULL);
INSERT INTO "outbox" VALUES(110,'reply:SM0afe80bded2adb41bd98e212ef54c88b','reply',33,16,NULL,NULL,'sms','Thank you.
Do you have any of these now?
- too breathless to say a short sentence
- breathing suddenly worse
- chest pain or pressure
- blue lips or face
- coughing blood
- cold, clammy or blotchy skin
- a rash that does not fade
- a faint, collapse or fit
- newly confused, or hard to wake
- little or no pee
Reply YES or NO.','16.1.danger',0,NULL,1,'2022-01-11 09:28:00.000000',NULL,'2022-01-11 13:28:00.000000',1,'delivered','SM27e5bcadaec3b3e6ec2792c9243fcdf4',NULL);
INSERT INTO "outbox" VALUES(111,'reply:SMd8aa3df9df4a74960b5b0b454be164ee','reply',33,16,NULL,NULL,'sms','Sit still for 5 minutes, with warm hands.
Clip it on a finger and wait a minute.
What does your oximeter show? Send oxygen, then pulse, like 97 72.','16.1.oximeter',0,NULL,1,'2022-01-11 09:28:00.000000',NULL,'2022-01-11 13:28:00.000000',1,'delivered','SM9a776cbebbb267bdb040d1c3ceef602f',NULL);
INSERT INTO "outbox" VALUES(112,'reply:SM192bfde10dfb6abb5571e433db81e873','reply',33,16,NULL,NULL,'sms','Sorry, I did not understand. Very ill? Call 999. For advice, ring 111. Sit still for 5 minutes, with warm hands.
Clip it on a finger and wait a minute.
What does your oximeter show? Send oxygen, then pulse, like 97 72.','16.1.oximeter',0,NULL,1,'2022-01-11 09:28:00.000000',NULL,'2022-01-11 13:28:00.000000',1,'delivered','SM28f10f65c88c03421c41436ffd67dff7',NULL);
INSERT INTO "outbox" VALUES(113,'reply:SM040b27518d95f81de7386ff371750dbe','reply',33,16,NULL,NULL,'sms','Sorry, I did not understand. For a person, send CALL. Very ill? Call 999. For advice, ring 111. Sit still for 5 minutes, with warm hands.
Clip it on a finger and wait a minute.
What does your oximeter show? Send oxygen, then pulse, like 97 72.','16.1.oximeter',0,NULL,1,'2022-01-11 09:28:00.000000',NULL,'2022-01-11 13:28:00.000000',1,'delivered','SM0bdac0ce7fa62887c7d1d771ac0a563f',NULL);
INSERT INTO "outbox" VALUES(114,'265805ef47ac4dfbbd25d73446e83622','welcome',35,17,NULL,NULL,'sms','Hello Mary. This is your home monitoring service. Your care team has asked us to check how you are each day, by text. Are you Mary or their carer, and is that OK? Reply YES or NO.
If you are very ill, call 999. To stop our texts at any time, send STOP.','17.0.consent',0,'sms',1,'2022-01-11 09:28:00.000000',NULL,'2022-01-11 13:28:00.000000',1,'delivered','SM9272687b0b0f648eb8d0263b143cf0be',NULL);
INSERT INTO "outbox" VALUES(115,'reply:SM8d9387cb5ea990df62af0baf09d22605','reply',35,17,NULL,NULL,'sms','Thank you.
Do you have any of these now?
- too breathless to say a short sentence
- breathing suddenly worse
- chest pain or pressure
- blue lips or face
- coughing blood
- cold, clammy or blotchy skin
- a rash that does not fade
- a faint, collapse or fit
- newly confused, or hard to wake
- little or no pee
Reply YES or NO.','17.1.danger',0,NULL,1,'2022-01-11 09:28:00.000000',NULL,'2022-01-11 13:28:00.000000',1,'delivered','SMa8cf05b76a2e267cf386cf6d42d49c85',NULL);
INSERT INTO "outbox" VALUES(116,'ab102904a94b4dd69f4568932afc5fc8','welcome',35,18,NULL,NULL,'sms','Hello John. This is your home monitoring service. Your care team has asked us to check how you are each day, by text. Are you John or their carer, and is that OK? Reply YES or NO.
If you are very ill, call 999. To stop our texts at any time, send STOP.','18.0.consent',0,'sms',1,'2022-01-11 09:28:00.000000',NULL,'2022-01-11 13:28:03.000000',1,'delivered','SM0359190eaa94567380dfbabe1a912022',NULL);
INSERT INTO "outbox" VALUES(117,'reply:SM2b64d35e3bd048cff47130cecc8a6210','reply',35,17,NULL,NULL,'sms','About Mary: Sit still for 5 minutes, with warm hands.
Clip it on a finger and wait a minute.
What does your oximeter show? Send oxygen, then pulse, like 97 72.','17.1.oximeter',0,NULL,1,'2022-01-11 09:28:00.000000',NULL,'2022-01-11 13:28:00.000000',1,'delivered','SMa44cd81549fdbb710151b565500126c5',NULL);
INSERT INTO "outbox" VALUES(118,'reply:SMca98783be186567788f0b62a8e099684','reply',35,17,NULL,NULL,'sms','About Mary: Oxygen 98, pulse 70. Wrong? Send CHANGE.
Are you short of breath?
1 Not at all
2 When I walk round the room
3 With small effort, like getting up
4 At rest, I cannot finish a sentence','17.1.breathlessness',0,NULL,1,'2022-01-11 09:28:00.000000',NULL,'2022-01-11 13:28:00.000000',1,'delivered','SMcbd47ac8469181586e5103fa936411b2',NULL);
INSERT INTO "outbox" VALUES(119,'reply:SM4daa3f2384dd1a7623aa7f1a146204b9','reply',35,17,NULL,NULL,'sms','About Mary:
How tired are you? Send a number.
1 Not tired
2 Too tired for my usual things
3 Hard to wake','17.1.fatigue',0,NULL,1,'2022-01-11 09:28:00.000000',NULL,'2022-01-11 13:28:00.000000',1,'delivered','SMce12add47c5ba0853c67c5fb77ddad3a',NULL);
INSERT INTO "outbox" VALUES(120,'reply:SM678a56391e7095cbeccc5720e7c77394','reply',35,17,NULL,NULL,'sms','About Mary:
Do you have a fever? Send a number.
1 No
2 Yes, I feel hot or feverish
3 Shivers that I cannot stop','17.1.fever',0,NULL,1,'2022-01-11 09:28:00.000000',NULL,'2022-01-11 13:28:00.000000',1,'delivered','SMc5f1867433595ab0b5ceb7a3d1383a77',NULL);
INSERT INTO "outbox" VALUES(121,'reply:SM995b937475d44cf7029285bcd231f47d','reply',35,17,NULL,NULL,'sms','About Mary:
Do your muscles ache? Send a number.
1 No
2 Some
3 Very bad','17.1.aches',0,NULL,1,'2022-01-11 09:28:00.000000',NULL,'2022-01-11 13:28:00.000000',1,'delivered','SM78253e4ed569169e335b3f7b509352e4',NULL);
INSERT INTO "outbox" VALUES(122,'reply:SM01d3f295bec91bb92dda22c3723f57f3','reply',35,17,NULL,NULL,'sms','About Mary:
How clear is your thinking? Send a number.
1 As usual
2 Less alert than usual
3 Confused','17.1.alertness',0,NULL,1,'2022-01-11 09:28:00.000000',NULL,'2022-01-11 13:28:00.000000',1,'delivered','SMe155cdf10d59881b32c6e672ad02e0b1',NULL);
INSERT INTO "outbox" VALUES(123,'reply:SMc94e7bfb144bca4e0d8bc79268f0e00e','reply',35,17,NULL,NULL,'sms','About Mary:
If it feels safe, walk 40 steps, then send your oxygen again. Stop if you are dizzy, breathless or in pain. Or send SKIP.','17.1.exertion',0,NULL,1,'2022-01-11 09:28:00.000000',NULL,'2022-01-11 13:28:00.000000',1,'delivered','SMaf18ca966f8819120cf4c2d3c9ec7ffe',NULL);
INSERT INTO "outbox" VALUES(124,'reply:SM0e4c9919f5ddb03657ebebce9d644a4d','reply',35,17,NULL,NULL,'sms','About Mary: Your oxygen is 98. Your answers look fine. Rest and drink plenty. If you feel worse, send CHECK or ring 111. If very ill, call 999. Next check-in: 09:00 tomorrow.',NULL,0,NULL,1,'2022-01-11 09:28:00.000000',NULL,'2022-01-11 13:28:00.000000',1,'delivered','SM7cd668188db56ad7fd2cd257cee2a32f',NULL);
INSERT INTO "outbox" VALUES(125,'reply:SMaebf01aa2b2d42294a85557c2e044bb6','reply',35,18,NULL,NULL,'sms','About John: Thank you.
Do you have any of these now?
- too breathless to say a short sentence
- breathing suddenly worse
- chest pain or pressure
- blue lips or face
- coughing blood
- cold, clammy or blotchy skin
- a rash that does not fade
- a faint, collapse or fit
- newly confused, or hard to wake
- little or no pee
Reply YES or NO.','18.1.danger',0,NULL,1,'2022-01-11 09:28:10.000000',NULL,'2022-01-11 13:28:10.000000',1,'delivered','SMe1b3b0f00e7617375b9d3720d0539320',NULL);
INSERT INTO "outbox" VALUES(126,'reply:SM82cb913200ff4eeeee189a9c62c28a55','reply',35,18,NULL,NULL,'sms','About John: Sit still for 5 minutes, with warm hands.
Clip it on a finger and wait a minute.
What does your oximeter show? Send oxygen, then pulse, like 97 72.','18.1.oximeter',0,NULL,1,'2022-01-11 09:28:10.000000',NULL,'2022-01-11 13:28:10.000000',1,'delivered','SMec707a8e9144f1c20f699fb94c776262',NULL);
INSERT INTO "outbox" VALUES(127,'reply:SMb35f2ffa321e4c2b5710caf199e819ac','reply',35,18,NULL,NULL,'sms','About John: Oxygen 98, pulse 70. Wrong? Send CHANGE.
Are you short of breath?
1 Not at all
2 When I walk round the room
3 With small effort, like getting up
4 At rest, I cannot finish a sentence','18.1.breathlessness',0,NULL,1,'2022-01-11 09:28:10.000000',NULL,'2022-01-11 13:28:10.000000',1,'delivered','SMfc8eea8ba7a295862c0f4ac3a3ae7b4f',NULL);
INSERT INTO "outbox" VALUES(128,'reply:SM6507e14fa5d3f365bcfa0922e780784f','reply',35,18,NULL,NULL,'sms','About John:
How tired are you? Send a number.
1 Not tired
2 Too tired for my usual things
3 Hard to wake','18.1.fatigue',0,NULL,1,'2022-01-11 09:28:10.000000',NULL,'2022-01-11 13:28:10.000000',1,'delivered','SM211be72900d0c783b3772f80d0cf0bf4',NULL);
INSERT INTO "outbox" VALUES(129,'reply:SMfcbc9c33951ba9386df8640cce2d85cd','reply',35,18,NULL,NULL,'sms','About John:
Do you have a fever? Send a number.
1 No
2 Yes, I feel hot or feverish
3 Shivers that I cannot stop','18.1.fever',0,NULL,1,'2022-01-11 09:28:10.000000',NULL,'2022-01-11 13:28:10.000000',1,'delivered','SM2191832fe889781167a5c235da9e225c',NULL);
INSERT INTO "outbox" VALUES(130,'reply:SM39db432ecd9c212d906eec7530ef793f','reply',35,18,NULL,NULL,'sms','About John:
Do your muscles ache? Send a number.
1 No
2 Some
3 Very bad','18.1.aches',0,NULL,1,'2022-01-11 09:28:10.000000',NULL,'2022-01-11 13:28:10.000000',1,'delivered','SM56783551f24c0fd849b9e6f98cfd843b',NULL);
INSERT INTO "outbox" VALUES(131,'reply:SM8ce4bde0266200df85704b6fa6a474a3','reply',35,18,NULL,NULL,'sms','About John:
How clear is your thinking? Send a number.
1 As usual
2 Less alert than usual
3 Confused','18.1.alertness',0,NULL,1,'2022-01-11 09:28:10.000000',NULL,'2022-01-11 13:28:10.000000',1,'delivered','SM26a737c2213d1573cb31ce933e26c717',NULL);
INSERT INTO "outbox" VALUES(132,'reply:SMabe0d4916f3ea3c268454dbc1e5c41f2','reply',35,18,NULL,NULL,'sms','About John:
If it feels safe, walk 40 steps, then send your oxygen again. Stop if you are dizzy, breathless or in pain. Or send SKIP.','18.1.exertion',0,NULL,1,'2022-01-11 09:28:10.000000',NULL,'2022-01-11 13:28:10.000000',1,'delivered','SM4892d7f73534fa9591b8a81b4cd84eef',NULL);
INSERT INTO "outbox" VALUES(133,'reply:SMb21d4660c728426ac530f1abe6eaa090','reply',35,18,NULL,NULL,'sms','About John: Your oxygen is 98. Your answers look fine. Rest and drink plenty. If you feel worse, send CHECK or ring 111. If very ill, call 999. Next check-in: 09:00 tomorrow.',NULL,0,NULL,1,'2022-01-11 09:28:10.000000',NULL,'2022-01-11 13:28:10.000000',1,'delivered','SM7cace6b3978db2460ce8852a26588a31',NULL);
INSERT INTO "outbox" VALUES(134,'reply:SMaab52e79b64191493c79f198776d3f9c','reply',35,NULL,NULL,NULL,'sms','Very ill? Call 999. For advice, ring 111. Who is this about? Send the name or its number.
1 Mary
2 John',NULL,0,NULL,1,'2022-01-11 09:28:10.000000',NULL,'2022-01-11 13:28:10.000000',1,'delivered','SM883b2898c0f70fb197a5e81384147651',NULL);
INSERT INTO "outbox" VALUES(135,'7a22ab1ec1874e0cbae4802191545c66','welcome',38,19,NULL,NULL,'sms','Hello Una. This is your home monitoring service. Your care team has asked us to check how you are each day, by text. Are you Una or their carer, and is that OK? Reply YES or NO.
If you are very ill, call 999. To stop our texts at any time, send STOP.','19.0.consent',0,'sms',1,'2022-01-11 09:28:10.000000',NULL,'2022-01-11 13:28:10.000000',1,'delivered','SM4cec9b3e1c4be54229dc08c6ffb13645',NULL);
INSERT INTO "outbox" VALUES(136,'reply:SMabce2cf96da72a95926bd4716e98a996','reply',38,19,NULL,NULL,'sms','Thank you.
Do you have any of these now?
- too breathless to say a short sentence
- breathing suddenly worse
- chest pain or pressure
- blue lips or face
- coughing blood
- cold, clammy or blotchy skin
- a rash that does not fade
- a faint, collapse or fit
- newly confused, or hard to wake
- little or no pee
Reply YES or NO.','19.1.danger',0,NULL,1,'2022-01-11 09:28:10.000000',NULL,'2022-01-11 13:28:10.000000',1,'delivered','SM89c9123b4c543873815e8122977b23f2',NULL);
INSERT INTO "outbox" VALUES(137,'reply:SMb0e237189c16b4830102c5525b53d00d','reply',38,19,NULL,NULL,'sms','Sit still for 5 minutes, with warm hands.
Clip it on a finger and wait a minute.
What does your oximeter show? Send oxygen, then pulse, like 97 72.','19.1.oximeter',0,NULL,1,'2022-01-11 09:28:10.000000',NULL,'2022-01-11 13:28:10.000000',1,'delivered','SM3c4fcfb4ac1d739b069418fe33d27a85',NULL);
INSERT INTO "outbox" VALUES(138,'reply:SM3323ba84cc12c9950e3283542824f13a','reply',38,19,NULL,NULL,'sms','Oxygen 98, pulse 70. Wrong? Send CHANGE.
Are you short of breath?
1 Not at all
2 When I walk round the room
3 With small effort, like getting up
4 At rest, I cannot finish a sentence','19.1.breathlessness',0,NULL,1,'2022-01-11 09:28:10.000000',NULL,'2022-01-11 13:28:10.000000',1,'delivered','SM98ab94f5fa4e1827809b84344deecca2',NULL);
INSERT INTO "outbox" VALUES(139,'reply:SM54b7f25b300e6547749d1c45f7e93b9f','reply',38,19,NULL,NULL,'sms','How tired are you? Send a number.
1 Not tired
2 Too tired for my usual things
3 Hard to wake','19.1.fatigue',0,NULL,1,'2022-01-11 09:28:10.000000',NULL,'2022-01-11 13:28:10.000000',1,'delivered','SMcd38937fc8dce9a39df4919dcac73ab1',NULL);
INSERT INTO "outbox" VALUES(140,'reply:SM40d2128cb89fc0bf2d24da0aaeb96e8a','reply',38,19,NULL,NULL,'sms','Do you have a fever? Send a number.
1 No
2 Yes, I feel hot or feverish
3 Shivers that I cannot stop','19.1.fever',0,NULL,1,'2022-01-11 09:28:10.000000',NULL,'2022-01-11 13:28:10.000000',1,'delivered','SM554000e78b832f2c4120fb736cb021f7',NULL);
INSERT INTO "outbox" VALUES(141,'reply:SM2110e649ce479f3696340dd18e3131f1','reply',38,19,NULL,NULL,'sms','Do your muscles ache? Send a number.
1 No
2 Some
3 Very bad','19.1.aches',0,NULL,1,'2022-01-11 09:28:10.000000',NULL,'2022-01-11 13:28:10.000000',1,'delivered','SMcc202145632d12bda4e73945debe419a',NULL);
INSERT INTO "outbox" VALUES(142,'reply:SM51fc22a758a0c444d2d90dfe56e9ad74','reply',38,19,NULL,NULL,'sms','How clear is your thinking? Send a number.
1 As usual
2 Less alert than usual
3 Confused','19.1.alertness',0,NULL,1,'2022-01-11 09:28:10.000000',NULL,'2022-01-11 13:28:10.000000',1,'delivered','SM4b943cf420b24681cdba2d70f9a1ce66',NULL);
INSERT INTO "outbox" VALUES(143,'reply:SM2c9a6039b0865ca2644a95f42197c91a','reply',38,19,NULL,NULL,'sms','If it feels safe, walk 40 steps, then send your oxygen again. Stop if you are dizzy, breathless or in pain. Or send SKIP.','19.1.exertion',0,NULL,1,'2022-01-11 09:28:10.000000',NULL,'2022-01-11 13:28:10.000000',1,'delivered','SM03f857347322991386bf82959c2f5a63',NULL);
INSERT INTO "outbox" VALUES(144,'reply:SM8f15dd99d9244cdd2874330add3b5333','reply',38,19,NULL,NULL,'sms','Your oxygen is 98. Your answers look fine. Rest and drink plenty. If you feel worse, send CHECK or ring 111. If very ill, call 999. Next check-in: 09:00 tomorrow.',NULL,0,NULL,1,'2022-01-11 09:28:10.000000',NULL,'2022-01-11 13:28:10.000000',1,'delivered','SM3c2633b278821500c6243c060c200787',NULL);
INSERT INTO "outbox" VALUES(145,'reply:SMf5a95a83406bd6d1e0aebcdf153c9e87','reply',38,19,NULL,NULL,'sms','Sorry, I did not understand. The team will look at this by 09:43 today. Very ill? Call 999. For advice, ring 111. For a person, send CALL. To check in now, send CHECK.',NULL,0,NULL,1,'2022-01-11 09:28:10.000000',NULL,'2022-01-11 13:28:10.000000',1,'delivered','SMa08157fbddfc50197b57b5b8cab45354',NULL);
INSERT INTO "outbox" VALUES(146,'405444e36a4d42498f5496da71c9bfea','welcome',40,20,NULL,NULL,'sms','Hello Alan. This is your home monitoring service. Your care team has asked us to check how you are each day, by text. Are you Alan or their carer, and is that OK? Reply YES or NO.
If you are very ill, call 999. To stop our texts at any time, send STOP.','20.0.consent',0,'sms',1,'2022-01-11 09:28:10.000000',NULL,'2022-01-11 13:28:10.000000',1,'delivered','SMa056c3ef7a04c7e4d6037435bb4ba0fd',NULL);
INSERT INTO "outbox" VALUES(147,'reply:SM6e13e25661170292f3c6c470a8648528','reply',40,20,NULL,NULL,'sms','Thank you.
Do you have any of these now?
- too breathless to say a short sentence
- breathing suddenly worse
- chest pain or pressure
- blue lips or face
- coughing blood
- cold, clammy or blotchy skin
- a rash that does not fade
- a faint, collapse or fit
- newly confused, or hard to wake
- little or no pee
Reply YES or NO.','20.1.danger',0,NULL,1,'2022-01-11 09:28:10.000000',NULL,'2022-01-11 13:28:10.000000',1,'delivered','SMed710028caef5ad940188e4e0870569f',NULL);
INSERT INTO "outbox" VALUES(148,'reply:SM598534b9a7ff6b5e7a306a505933d333','reply',40,20,NULL,NULL,'sms','Sit still for 5 minutes, with warm hands.
Clip it on a finger and wait a minute.
What does your oximeter show? Send oxygen, then pulse, like 97 72.','20.1.oximeter',0,NULL,1,'2022-01-11 09:28:10.000000',NULL,'2022-01-11 13:28:10.000000',1,'delivered','SM6a775e7c478889bf9d1f2a697b429b40',NULL);
INSERT INTO "outbox" VALUES(149,'reply:SM049b465e38026496292cb13aa0e794a1','reply',40,20,NULL,NULL,'sms','Oxygen 94, pulse 80. Wrong? Send CHANGE.
That is a bit low. Sit still for 5 minutes, warm your hand and measure again. Send the new number.','20.1.oximeter',0,NULL,1,'2022-01-11 09:28:10.000000',NULL,'2022-01-11 13:28:10.000000',1,'delivered','SMbcde593b05eb94a7a8fc147bae33a161',NULL);
INSERT INTO "outbox" VALUES(150,'reply:SMd1c9148814c2e1584927cbff6bdb8f31','reply',40,20,NULL,NULL,'sms','Oxygen 94, pulse 80. Wrong? Send CHANGE. We are contacting a clinician. No call in 30 minutes? Ring 111. If worse, 999.
Are you short of breath?
1 Not at all
2 When I walk round the room
3 With small effort, like getting up
4 At rest, I cannot finish a sentence','20.1.breathlessness',1,'direct',0,'2022-01-11 09:28:10.000000',NULL,'2022-01-11 13:28:10.000000',1,'delivered','SM15844b084e95d0ef268e057d24ff00b4',NULL);
INSERT INTO "outbox" VALUES(151,'page:11:1:2','page',2,NULL,11,2,'sms','RECAP alert 11, RED: Oxygen 94%, still low on the repeat; RECAP-O2 risk 3.8%. Reply ACCEPT 11 to take it. https://bot.example/alerts/11',NULL,0,'staff',0,'2022-01-11 09:28:10.000000',NULL,NULL,1,'delivered','SMfd52bb3892f7641402799227c5af69fa',NULL);
INSERT INTO "outbox" VALUES(152,'reply:SM0bb320cec374755d22c8e3185707cc0b','reply',40,20,NULL,NULL,'sms','How tired are you? Send a number.
1 Not tired
2 Too tired for my usual things
3 Hard to wake','20.1.fatigue',0,NULL,1,'2022-01-11 09:28:10.000000',NULL,'2022-01-11 13:28:10.000000',1,'delivered','SMe598562e68719970296376fba09c91e1',NULL);
INSERT INTO "outbox" VALUES(153,'reply:SM847022d0d037d648f730c5840a0896b6','reply',40,20,NULL,NULL,'sms','We are contacting a clinician. No call in 30 minutes? Ring 111. If worse, 999.
How is your breathing? Send a number.
1 Same or better
2 Worse than yesterday
3 Much worse in the last hour','20.1.trend',1,'direct',0,'2022-01-11 09:28:10.000000',NULL,'2022-01-11 13:28:10.000000',1,'delivered','SMc3bac127330d2cccc19ce70aa7495032',NULL);
INSERT INTO "outbox" VALUES(154,'page:11:2:2','page',2,NULL,11,2,'sms','RECAP alert 11, RED: Oxygen 94%, still low on the repeat; RECAP-O2 risk 25.5%; Breathless on small effort. Reply ACCEPT 11 to take it. https://bot.example/alerts/11',NULL,0,'staff',0,'2022-01-11 09:28:10.000000',NULL,NULL,1,'delivered','SMe8f94f0bd3dbb82ff9645bd4657fa060',NULL);
INSERT INTO "outbox" VALUES(155,'reply:SM035511b59f61a119514a02f539fef069','reply',40,20,NULL,NULL,'sms','Do you have a fever? Send a number.
1 No
2 Yes, I feel hot or feverish
3 Shivers that I cannot stop','20.1.fever',0,NULL,1,'2022-01-11 09:28:10.000000',NULL,'2022-01-11 13:28:10.000000',1,'delivered','SM458ee4b17fb53f62dbc4c0f4fe185ab4',NULL);
INSERT INTO "outbox" VALUES(156,'reply:SM16f956053c3b3bf24b68a8361b6800ab','reply',40,20,NULL,NULL,'sms','What is your temperature? Send it like 37.5. No thermometer? Send SKIP.','20.1.temperature',0,NULL,1,'2022-01-11 09:28:10.000000',NULL,'2022-01-11 13:28:10.000000',1,'delivered','SMa27db10b49e3545d9d8e0e43bcee6323',NULL);
INSERT INTO "outbox" VALUES(157,'reply:SM6883a83a80239e3c0a203dd6b0dae6a3','reply',40,20,NULL,NULL,'sms','Temperature 38.4 C.
Do your muscles ache? Send a number.
1 No
2 Some
3 Very bad','20.1.aches',0,NULL,1,'2022-01-11 09:28:10.000000',NULL,'2022-01-11 13:28:10.000000',1,'delivered','SM4da070e2a2b2f16e5838a698325e8def',NULL);
INSERT INTO "outbox" VALUES(158,'reply:SM93ded213d3f9f8f02e940febc612b437','reply',40,20,NULL,NULL,'sms','How clear is your thinking? Send a number.
1 As usual
2 Less alert than usual
3 Confused','20.1.alertness',0,NULL,1,'2022-01-11 09:28:10.000000',NULL,'2022-01-11 13:28:10.000000',1,'delivered','SM64cfcf1ccc636f79c956483518067430',NULL);
INSERT INTO "outbox" VALUES(159,'reply:SMf33d66dbda07de96e01d747d32dd5e61','reply',40,20,NULL,NULL,'sms','Sit still and count your breaths for one minute. How many? If you cannot, send SKIP.','20.1.breathing_rate',0,NULL,1,'2022-01-11 09:28:10.000000',NULL,'2022-01-11 13:28:10.000000',1,'delivered','SMe063b6a06bdafc9bd7d3a76ec66c961b',NULL);
INSERT INTO "outbox" VALUES(160,'reply:SM5e1851458f106f832bf6f465ba61b72d','reply',40,20,NULL,NULL,'sms','Thank you. We are contacting a clinician. No call in 30 minutes? Ring 111. If worse, 999. Next check-in: 09:00 tomorrow.',NULL,1,'direct',0,'2022-01-11 09:28:10.000000',NULL,'2022-01-11 13:28:10.000000',1,'delivered','SM09e9c82604ac803b81bafefd1322bcde',NULL);
INSERT INTO "outbox" VALUES(161,'reply:SMdeb6e29e75c244ec20e0695e2c43eb19','reply',2,NULL,NULL,NULL,'sms','Alert 11 is yours. Close it when you have dealt with it: https://bot.example/alerts/11',NULL,0,NULL,1,'2022-01-11 09:28:10.000000',NULL,'2022-01-11 13:28:10.000000',1,'delivered','SM31b60e3b3c2f388c84ba5ab9d3103620',NULL);
INSERT INTO "outbox" VALUES(162,'3b0bc48fa973493db12e02debbe2e089','welcome',42,21,NULL,NULL,'sms','Hello Eric. This is your home monitoring service. Your care team has asked us to check how you are each day, by text. Are you Eric or their carer, and is that OK? Reply YES or NO.
If you are very ill, call 999. To stop our texts at any time, send STOP.','21.0.consent',0,'sms',1,'2022-01-11 09:28:10.000000',NULL,'2022-01-11 13:28:10.000000',1,'delivered','SM34c8f24b07e18ba5eb9828bb1b44af6a',NULL);
INSERT INTO "outbox" VALUES(163,'reply:SM82785f0f4ab64edb754c4387fe6f84dc','reply',42,21,NULL,NULL,'sms','Thank you.
Do you have any of these now?
- too breathless to say a short sentence
- breathing suddenly worse
- chest pain or pressure
- blue lips or face
- coughing blood
- cold, clammy or blotchy skin
- a rash that does not fade
- a faint, collapse or fit
- newly confused, or hard to wake
- little or no pee
Reply YES or NO.','21.1.danger',0,NULL,1,'2022-01-11 09:28:10.000000',NULL,'2022-01-11 13:28:10.000000',1,'delivered','SM7661b47458a71e6ecc6db938f1970a22',NULL);
INSERT INTO "outbox" VALUES(164,'reply:SM4c55fb736869eaaf5109fb78caaef5a5','reply',42,21,NULL,NULL,'sms','Call 999 now. Do not wait for us. We are contacting a clinician.',NULL,1,'direct',0,'2022-01-11 09:28:10.000000',NULL,'2022-01-11 13:28:10.000000',1,'delivered','SMe39b203807eccd46197af2e8ebbc283e',NULL);
INSERT INTO "outbox" VALUES(165,'page:12:1:2','page',2,NULL,12,2,'sms','RECAP alert 12, EMERGENCY: Chest pain. Reply ACCEPT 12 to take it. https://bot.example/alerts/12',NULL,0,'staff',0,'2022-01-11 09:28:10.000000',NULL,NULL,1,'delivered','SMe86be9270122842547e7ec9dba3a89e0',NULL);
INSERT INTO "outbox" VALUES(166,'prompt:2022-01-11T09:30:8','prompt',17,8,NULL,NULL,'sms',NULL,NULL,0,'sms',2,'2022-01-11 09:30:00.000000','2022-01-11 09:30:00.000000','2022-01-12 00:00:00.000000',0,'pending',NULL,NULL);
CREATE TABLE patients (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	phone_id INTEGER NOT NULL, 
	former_phone_ids JSON NOT NULL, 
	version INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	known_as TEXT NOT NULL, 
	date_of_birth DATE NOT NULL, 
	sex TEXT NOT NULL, 
	nhs_number TEXT, 
	ethnicity TEXT, 
	site TEXT, 
	address TEXT, 
	next_of_kin TEXT, 
	hypertension BOOLEAN, 
	pregnant BOOLEAN NOT NULL, 
	home_oxygen BOOLEAN NOT NULL, 
	shielding BOOLEAN, 
	risk_factors TEXT, 
	has_oximeter BOOLEAN, 
	oximeter_tag TEXT, 
	oximeter_lent_on DATE, 
	oximeter_returned_on DATE, 
	usual_spo2 INTEGER, 
	usual_spo2_reason TEXT, 
	channel TEXT NOT NULL, 
	language TEXT NOT NULL, 
	timezone TEXT NOT NULL, 
	prompt_times TEXT NOT NULL, 
	onset_date DATE NOT NULL, 
	last_day DATE NOT NULL, 
	enrolled_at DATETIME NOT NULL, 
	ends_at DATETIME NOT NULL, 
	left_at DATETIME, 
	status TEXT NOT NULL, 
	next_prompt_at DATETIME, 
	level TEXT, 
	last_level TEXT, 
	out_of_touch TEXT, 
	memory TEXT NOT NULL, 
	admitted BOOLEAN, 
	admitted_on DATE, 
	died_on DATE, 
	CONSTRAINT fk_patients_phone_id FOREIGN KEY(phone_id) REFERENCES phones (id)
);
INSERT INTO "patients" VALUES(1,3,'[]',2,'Ada Reviewed','Ada','1952-01-01','female','9990000018',NULL,'Riverside',NULL,NULL,0,0,0,NULL,NULL,1,'OX-7','2022-01-10',NULL,NULL,NULL,'sms','en','Europe/London','09:00','2022-01-05','2022-02-01','2022-01-10 10:00:00.000000','2022-02-02 00:00:00.000000',NULL,'active','2022-01-12 09:00:00.000000','red','red',NULL,'{"agreed":true,"check_in":{"number":2,"source":"questions","started_at":"2022-01-11T09:00:00Z","updated_at":"2022-01-11T09:00:00Z","full":true,"level_before":"red","best_recent_spo2":95},"awaiting":"danger","asked_at":"2022-01-11T09:00:00Z","remind_at":"2022-01-11T11:00:00Z","silent_at":"2022-01-11T13:00:00Z","knows_order":true,"has_measured":true,"recent_spo2":[["2022-01-10T10:00:00Z",95]],"heard":["small_effort","score:amber"],"reviewed":[{"answers":{"danger":false,"spo2":95,"pulse":80,"breathlessness":"small_effort","fatigue":"too_tired","trend":"same_or_better","fever":"none","aches":"none","alertness":"usual","breathing_rate":16},"codes":["score:red","small_effort"],"closed_at":"2022-01-10T10:00:00Z"}]}',NULL,NULL,NULL);
INSERT INTO "patients" VALUES(2,5,'[]',1,'Grace Midway','Grace','1982-01-01','female',NULL,NULL,NULL,NULL,NULL,0,0,0,NULL,NULL,1,NULL,NULL,NULL,NULL,NULL,'sms','en','Europe/London','09:00','2022-01-05','2022-02-01','2022-01-10 10:00:00.000000','2022-02-02 00:00:00.000000',NULL,'active','2022-01-12 09:00:00.000000',NULL,'green',NULL,'{"agreed":true,"check_in":{"number":2,"source":"questions","started_at":"2022-01-11T09:00:00Z","updated_at":"2022-01-11T09:28:00Z","full":false,"level_before":"green","best_recent_spo2":98,"answers":{"danger":false,"spo2":97,"pulse":72},"assessment":{"level":null,"reasons":[],"model":"recap-o2","published_risk":null,"triage_risk":0.004451733660103615,"protocol_version":"riverside-1"},"last_answered":"oximeter"},"awaiting":"breathlessness","asked_at":"2022-01-11T09:28:00Z","remind_at":"2022-01-11T11:28:00Z","silent_at":"2022-01-11T13:28:00Z","knows_order":true,"has_measured":true,"recent_spo2":[["2022-01-10T10:00:00Z",98]]}',NULL,NULL,NULL);
INSERT INTO "patients" VALUES(3,7,'[]',1,'Inés WhatsApp','Inés','1972-01-01','female',NULL,NULL,NULL,NULL,NULL,0,0,0,NULL,NULL,1,NULL,NULL,NULL,NULL,NULL,'whatsapp','es','Europe/London','09:00','2022-01-05','2022-02-01','2022-01-10 10:00:00.000000','2022-02-02 00:00:00.000000',NULL,'active','2022-01-12 09:00:00.000000','green','green',NULL,'{"agreed":true,"check_in":{"number":2,"source":"questions","started_at":"2022-01-11T09:00:00Z","updated_at":"2022-01-11T09:00:00Z","full":false,"level_before":"green","best_recent_spo2":98},"awaiting":"danger","asked_at":"2022-01-11T09:00:00Z","remind_at":"2022-01-11T11:00:00Z","silent_at":"2022-01-11T13:00:00Z","knows_order":true,"has_measured":true,"recent_spo2":[["2022-01-10T10:00:00Z",98]]}',NULL,NULL,NULL);
INSERT INTO "patients" VALUES(4,9,'[]',1,'Oscar Stopped','Oscar','1982-01-01','male',NULL,NULL,NULL,NULL,NULL,0,0,0,NULL,NULL,1,NULL,NULL,NULL,NULL,NULL,'sms','en','Europe/London','09:00','2022-01-05','2022-02-01','2022-01-10 10:00:00.000000','2022-02-02 00:00:00.000000',NULL,'active','2022-01-12 09:00:00.000000',NULL,'green','opted_out','{"agreed":true,"check_in":{"number":2,"source":"questions","started_at":"2022-01-11T09:00:00Z","updated_at":"2022-01-11T09:00:00Z","full":false,"level_before":"green","best_recent_spo2":98},"knows_order":true,"has_measured":true,"recent_spo2":[["2022-01-10T10:00:00Z",98]]}',NULL,NULL,NULL);
INSERT INTO "patients" VALUES(5,11,'[]',2,'Paula Paused','Paula','1982-01-01','female',NULL,NULL,NULL,NULL,NULL,0,0,0,NULL,NULL,1,NULL,NULL,NULL,NULL,NULL,'sms','en','Europe/London','09:00','2022-01-05','2022-02-01','2022-01-10 10:00:00.000000','2022-02-02 00:00:00.000000',NULL,'paused',NULL,'green','green',NULL,'{"agreed":true,"check_in":{"number":1,"source":"questions","started_at":"2022-01-10T10:00:00Z","updated_at":"2022-01-10T10:00:00Z","full":true,"progress":"finished","answers":{"danger":false,"spo2":98,"pulse":70,"breathlessness":"none","fatigue":"none","fever":"none","aches":"none","alertness":"usual"},"assessment":{"level":"green","reasons":[],"model":"recap-o2","published_risk":0.003204466657556872,"triage_risk":0.003204466657556872,"protocol_version":"riverside-1"},"skipped":["exertion"],"last_answered":"exertion"},"short_next":true,"knows_order":true,"has_measured":true}',NULL,NULL,NULL);
INSERT INTO "patients" VALUES(6,13,'[]',2,'Derek Discharged','Derek','1982-01-01','male',NULL,NULL,NULL,NULL,NULL,0,0,0,NULL,NULL,0,NULL,NULL,NULL,NULL,NULL,'sms','en','Europe/London','09:00','2022-01-05','2022-02-01','2022-01-10 10:00:00.000000','2022-02-02 00:00:00.000000','2022-01-10 10:00:00.000000','discharged',NULL,'green','green',NULL,'{"agreed":true,"check_in":{"number":1,"source":"questions","started_at":"2022-01-10T10:00:00Z","updated_at":"2022-01-10T10:00:00Z","full":true,"progress":"finished","answers":{"danger":false,"breathlessness":"none","fatigue":"none","fever":"none","aches":"none","alertness":"usual"},"assessment":{"level":"green","reasons":[],"model":"recap-gp","published_risk":0.008836400460607715,"triage_risk":0.01536770556527555,"protocol_version":"riverside-1"},"last_answered":"alertness"},"short_next":true}',NULL,NULL,NULL);
INSERT INTO "patients" VALUES(7,15,'[]',2,'Tess Telephone','Tess','1982-01-01','female',NULL,NULL,NULL,NULL,NULL,0,0,0,NULL,NULL,1,NULL,NULL,NULL,NULL,NULL,'telephone','en','Europe/London','09:00','2022-01-05','2022-02-01','2022-01-10 10:00:00.000000','2022-02-02 00:00:00.000000',NULL,'active','2022-01-12 09:00:00.000000',NULL,'green',NULL,'{"check_in":{"number":1,"source":"staff","started_at":"2022-01-10T10:00:00Z","updated_at":"2022-01-10T10:00:00Z","full":true,"progress":"finished","answers":{"danger":false,"spo2":97,"breathlessness":"none","fatigue":"none"},"assessment":{"level":"green","reasons":[],"model":"recap-o2","published_risk":0.004451733660103615,"triage_risk":0.004451733660103615,"protocol_version":"riverside-1"}},"short_next":true,"has_measured":true}',NULL,NULL,NULL);
INSERT INTO "patients" VALUES(8,17,'[]',1,'Quentin Queued','Quentin','1982-01-01','male',NULL,NULL,NULL,NULL,NULL,0,0,0,NULL,NULL,1,NULL,NULL,NULL,NULL,NULL,'sms','en','Europe/London','09:30','2022-01-05','2022-02-01','2022-01-10 10:00:00.000000','2022-02-02 00:00:00.000000',NULL,'active','2022-01-12 09:30:00.000000','green','green',NULL,'{"agreed":true,"check_in":{"number":1,"source":"questions","started_at":"2022-01-10T10:00:00Z","updated_at":"2022-01-10T10:00:00Z","full":true,"progress":"finished","answers":{"danger":false,"spo2":98,"pulse":70,"breathlessness":"none","fatigue":"none","fever":"none","aches":"none","alertness":"usual","spo2_after_steps":98},"assessment":{"level":"green","reasons":[],"model":"recap-o2","published_risk":0.003204466657556872,"triage_risk":0.003204466657556872,"protocol_version":"riverside-1"},"last_answered":"exertion"},"short_next":true,"knows_order":true,"has_measured":true}',NULL,NULL,NULL);
INSERT INTO "patients" VALUES(9,19,'[]',1,'Lionel Lapsed','Lionel','1982-01-01','male',NULL,NULL,NULL,NULL,NULL,0,0,0,NULL,NULL,1,NULL,NULL,NULL,NULL,NULL,'sms','en','Europe/London','20:00','2022-01-05','2022-02-01','2022-01-10 19:00:00.000000','2022-02-02 00:00:00.000000',NULL,'active','2022-01-11 20:00:00.000000',NULL,NULL,'silent','{"agreed":true,"check_in":{"number":1,"source":"questions","started_at":"2022-01-10T19:00:00Z","updated_at":"2022-01-10T19:00:00Z","full":true,"progress":"abandoned","answers":{"danger":false,"spo2":98,"pulse":70},"assessment":{"level":null,"reasons":[],"model":"recap-o2","published_risk":null,"triage_risk":0.003204466657556872,"protocol_version":"riverside-1"},"last_answered":"oximeter","spo2_missed":true},"lapsed":"breathlessness","knows_order":true,"has_measured":true}',NULL,NULL,NULL);
INSERT INTO "patients" VALUES(10,21,'[]',1,'Abby Abandoned','Abby','1982-01-01','female',NULL,NULL,NULL,NULL,NULL,0,0,0,NULL,NULL,1,NULL,NULL,NULL,NULL,NULL,'sms','en','Europe/London','09:00','2022-01-06','2022-02-02','2022-01-11 05:00:00.000000','2022-02-03 00:00:00.000000',NULL,'active','2022-01-12 09:00:00.000000','amber','amber','silent','{"agreed":true,"check_in":{"number":1,"source":"questions","started_at":"2022-01-11T05:00:00Z","updated_at":"2022-01-11T05:00:00Z","full":true,"progress":"abandoned","answers":{"danger":false},"assessment":{"level":"amber","reasons":[{"code":"no_reading","level":"amber","text":"Has an oximeter but gave no reading"}],"model":"recap-gp","published_risk":null,"triage_risk":0.01536770556527555,"protocol_version":"riverside-1"},"last_answered":"danger","spo2_missed":true},"awaiting":"oximeter","asked_at":"2022-01-11T05:00:00Z","closes_at":"2022-01-12T00:00:00Z","heard":["no_reading"]}',NULL,NULL,NULL);
INSERT INTO "patients" VALUES(11,23,'[]',1,'Olive Overdue','Olive','1982-01-01','female',NULL,NULL,NULL,NULL,NULL,0,0,0,NULL,NULL,1,NULL,NULL,NULL,NULL,NULL,'sms','en','Europe/London','09:00','2022-01-06','2022-02-02','2022-01-11 08:25:00.000000','2022-02-03 00:00:00.000000',NULL,'active','2022-01-12 09:00:00.000000','red','red',NULL,'{"agreed":true,"check_in":{"number":1,"source":"questions","started_at":"2022-01-11T08:25:00Z","updated_at":"2022-01-11T08:25:00Z","full":true,"answers":{"danger":false,"spo2":94,"pulse":80},"assessment":{"level":"red","reasons":[{"code":"spo2:not_repeated","level":"red","text":"Oxygen 94%, and no repeat reading"}],"model":"recap-o2","published_risk":null,"triage_risk":0.011891131644386972,"protocol_version":"riverside-1"},"last_answered":"oximeter","repeat_overdue":true,"raised":["spo2:not_repeated"]},"awaiting":"breathlessness","asked_at":"2022-01-11T09:25:00Z","remind_at":"2022-01-11T11:25:00Z","silent_at":"2022-01-11T13:25:00Z","knows_order":true,"has_measured":true,"heard":["spo2:low"]}',NULL,NULL,NULL);
INSERT INTO "patients" VALUES(12,25,'[]',1,'Ivy Invited','Ivy','1982-01-01','female',NULL,NULL,NULL,NULL,NULL,0,0,0,NULL,NULL,1,NULL,NULL,NULL,NULL,NULL,'sms','en','Europe/London','09:00','2022-01-06','2022-02-02','2022-01-11 09:28:00.000000','2022-02-03 00:00:00.000000',NULL,'invited',NULL,NULL,NULL,NULL,'{"awaiting":"consent","asked_at":"2022-01-11T09:28:00Z","remind_at":"2022-01-11T11:28:00Z","silent_at":"2022-01-11T13:28:00Z"}',NULL,NULL,NULL);
INSERT INTO "patients" VALUES(13,27,'[]',1,'Lena Low','Lena','1982-01-01','female',NULL,NULL,NULL,NULL,NULL,0,0,0,NULL,NULL,1,NULL,NULL,NULL,NULL,NULL,'sms','en','Europe/London','09:00','2022-01-06','2022-02-02','2022-01-11 09:28:00.000000','2022-02-03 00:00:00.000000',NULL,'active','2022-01-12 09:00:00.000000','amber','amber',NULL,'{"agreed":true,"check_in":{"number":1,"source":"questions","started_at":"2022-01-11T09:28:00Z","updated_at":"2022-01-11T09:28:00Z","full":true,"answers":{"danger":false,"spo2":94,"pulse":80},"assessment":{"level":"amber","reasons":[{"code":"spo2:low","level":"amber","text":"Oxygen 94%"}],"model":"recap-o2","published_risk":null,"triage_risk":0.011891131644386972,"protocol_version":"riverside-1"},"last_answered":"oximeter","repeat_by":"2022-01-11T10:28:00Z"},"awaiting":"oximeter","asked_at":"2022-01-11T09:28:00Z","remind_at":"2022-01-11T11:28:00Z","silent_at":"2022-01-11T13:28:00Z","knows_order":true,"has_measured":true,"heard":["spo2:low"]}',NULL,NULL,NULL);
INSERT INTO "patients" VALUES(14,29,'[]',1,'Pat Pair','Pat','1982-01-01','female',NULL,NULL,NULL,NULL,NULL,0,0,0,NULL,NULL,1,NULL,NULL,NULL,NULL,NULL,'sms','en','Europe/London','09:00','2022-01-06','2022-02-02','2022-01-11 09:28:00.000000','2022-02-03 00:00:00.000000',NULL,'active','2022-01-12 09:00:00.000000',NULL,NULL,NULL,'{"agreed":true,"check_in":{"number":1,"source":"questions","started_at":"2022-01-11T09:28:00Z","updated_at":"2022-01-11T09:28:00Z","full":true,"answers":{"danger":false,"spo2":98,"pulse":89},"assessment":{"level":null,"reasons":[],"model":"recap-o2","published_risk":null,"triage_risk":0.003204466657556872,"protocol_version":"riverside-1"},"last_answered":"oximeter","pair":{"first":98,"second":89,"before":{"danger":false},"settle_at":"2022-01-11T09:43:00Z"}},"awaiting":"oximeter","asked_at":"2022-01-11T09:28:00Z","remind_at":"2022-01-11T11:28:00Z","silent_at":"2022-01-11T13:28:00Z","has_measured":true}',NULL,NULL,NULL);
INSERT INTO "patients" VALUES(15,31,'[]',1,'Colin Correcting','Colin','1982-01-01','male',NULL,NULL,NULL,NULL,NULL,0,0,0,NULL,NULL,1,NULL,NULL,NULL,NULL,NULL,'sms','en','Europe/London','09:00','2022-01-06','2022-02-02','2022-01-11 09:28:00.000000','2022-02-03 00:00:00.000000',NULL,'active','2022-01-12 09:00:00.000000',NULL,NULL,NULL,'{"agreed":true,"check_in":{"number":1,"source":"questions","started_at":"2022-01-11T09:28:00Z","updated_at":"2022-01-11T09:28:00Z","full":true,"answers":{"danger":false,"spo2":96,"pulse":70},"assessment":{"level":null,"reasons":[],"model":"recap-o2","published_risk":null,"triage_risk":0.006181460891611154,"protocol_version":"riverside-1"},"last_answered":"oximeter"},"awaiting":"oximeter","asked_at":"2022-01-11T09:28:00Z","remind_at":"2022-01-11T11:28:00Z","silent_at":"2022-01-11T13:28:00Z","correcting":true,"knows_order":true,"has_measured":true}',NULL,NULL,NULL);
INSERT INTO "patients" VALUES(16,33,'[]',1,'Nora Unclear','Nora','1982-01-01','female',NULL,NULL,NULL,NULL,NULL,0,0,0,NULL,NULL,1,NULL,NULL,NULL,NULL,NULL,'sms','en','Europe/London','09:00','2022-01-06','2022-02-02','2022-01-11 09:28:00.000000','2022-02-03 00:00:00.000000',NULL,'active','2022-01-12 09:00:00.000000',NULL,NULL,NULL,'{"agreed":true,"check_in":{"number":1,"source":"questions","started_at":"2022-01-11T09:28:00Z","updated_at":"2022-01-11T09:28:00Z","full":true,"answers":{"danger":false},"assessment":{"level":null,"reasons":[],"model":null,"published_risk":null,"triage_risk":null,"protocol_version":"riverside-1"},"last_answered":"danger"},"awaiting":"oximeter","asked_at":"2022-01-11T09:28:00Z","remind_at":"2022-01-11T11:28:00Z","silent_at":"2022-01-11T13:28:00Z","failures":2}',NULL,NULL,NULL);
INSERT INTO "patients" VALUES(17,35,'[]',1,'Mary Shared','Mary','1982-01-01','female',NULL,NULL,NULL,NULL,NULL,0,0,0,NULL,NULL,1,NULL,NULL,NULL,NULL,NULL,'sms','en','Europe/London','09:00','2022-01-06','2022-02-02','2022-01-11 09:28:00.000000','2022-02-03 00:00:00.000000',NULL,'active','2022-01-12 09:00:00.000000','green','green',NULL,'{"agreed":true,"check_in":{"number":1,"source":"questions","started_at":"2022-01-11T09:28:00Z","updated_at":"2022-01-11T09:28:00Z","full":true,"progress":"finished","answers":{"danger":false,"spo2":98,"pulse":70,"breathlessness":"none","fatigue":"none","fever":"none","aches":"none","alertness":"usual","spo2_after_steps":98},"assessment":{"level":"green","reasons":[],"model":"recap-o2","published_risk":0.003204466657556872,"triage_risk":0.003204466657556872,"protocol_version":"riverside-1"},"last_answered":"exertion"},"short_next":true,"knows_order":true,"has_measured":true}',NULL,NULL,NULL);
INSERT INTO "patients" VALUES(18,35,'[]',1,'John Shared','John','1977-01-01','male',NULL,NULL,NULL,NULL,NULL,0,0,0,NULL,NULL,1,NULL,NULL,NULL,NULL,NULL,'sms','en','Europe/London','09:00','2022-01-06','2022-02-02','2022-01-11 09:28:00.000000','2022-02-03 00:00:00.000000',NULL,'active','2022-01-12 09:00:00.000000','green','green',NULL,'{"agreed":true,"check_in":{"number":1,"source":"questions","started_at":"2022-01-11T09:28:10Z","updated_at":"2022-01-11T09:28:10Z","full":true,"progress":"finished","answers":{"danger":false,"spo2":98,"pulse":70,"breathlessness":"none","fatigue":"none","fever":"none","aches":"none","alertness":"usual","spo2_after_steps":98},"assessment":{"level":"green","reasons":[],"model":"recap-o2","published_risk":0.003911169526191858,"triage_risk":0.003911169526191858,"protocol_version":"riverside-1"},"last_answered":"exertion"},"short_next":true,"knows_order":true,"has_measured":true}',NULL,NULL,NULL);
INSERT INTO "patients" VALUES(19,38,'[]',1,'Una Unread','Una','1982-01-01','female',NULL,NULL,NULL,NULL,NULL,0,0,0,NULL,NULL,1,NULL,NULL,NULL,NULL,NULL,'sms','en','Europe/London','09:00','2022-01-06','2022-02-02','2022-01-11 09:28:10.000000','2022-02-03 00:00:00.000000',NULL,'active','2022-01-12 09:00:00.000000','green','green',NULL,'{"agreed":true,"check_in":{"number":1,"source":"questions","started_at":"2022-01-11T09:28:10Z","updated_at":"2022-01-11T09:28:10Z","full":true,"progress":"finished","answers":{"danger":false,"spo2":98,"pulse":70,"breathlessness":"none","fatigue":"none","fever":"none","aches":"none","alertness":"usual","spo2_after_steps":98},"assessment":{"level":"green","reasons":[],"model":"recap-o2","published_risk":0.003204466657556872,"triage_risk":0.003204466657556872,"protocol_version":"riverside-1"},"last_answered":"exertion"},"short_next":true,"knows_order":true,"has_measured":true}',NULL,NULL,NULL);
INSERT INTO "patients" VALUES(20,40,'[]',1,'Alan Accepted','Alan','1952-01-01','male',NULL,NULL,NULL,NULL,NULL,0,0,0,NULL,NULL,1,NULL,NULL,NULL,NULL,NULL,'sms','en','Europe/London','09:00','2022-01-06','2022-02-02','2022-01-11 09:28:10.000000','2022-02-03 00:00:00.000000',NULL,'active','2022-01-12 09:00:00.000000','red','red',NULL,'{"agreed":true,"check_in":{"number":1,"source":"questions","started_at":"2022-01-11T09:28:10Z","updated_at":"2022-01-11T09:28:10Z","full":true,"progress":"finished","answers":{"danger":false,"spo2":94,"spo2_repeat":94,"pulse":80,"breathlessness":"small_effort","fatigue":"too_tired","trend":"same_or_better","fever":"feverish","temperature":38.4,"aches":"none","alertness":"usual","breathing_rate":16},"assessment":{"level":"red","reasons":[{"code":"spo2:low_twice","level":"red","text":"Oxygen 94%, still low on the repeat"},{"code":"score:red","level":"red","text":"RECAP-O2 risk 25.5%"},{"code":"small_effort","level":"amber","text":"Breathless on small effort"}],"model":"recap-o2","published_risk":0.25540308417252355,"triage_risk":0.25540308417252355,"protocol_version":"riverside-1"},"last_answered":"breathing_rate","raised":["spo2:low_twice","score:red"]},"knows_order":true,"has_measured":true,"heard":["small_effort","score:amber"],"score_red":{"answers":{"danger":false,"spo2":94,"spo2_repeat":94,"pulse":80,"breathlessness":"small_effort","fatigue":"too_tired","trend":"same_or_better","fever":"feverish","temperature":38.4,"aches":"none","alertness":"usual","breathing_rate":16},"codes":["spo2:low_twice","score:red","small_effort"]}}',NULL,NULL,NULL);
INSERT INTO "patients" VALUES(21,42,'[]',1,'Eric Paged','Eric','1982-01-01','male',NULL,NULL,NULL,NULL,NULL,0,0,0,NULL,NULL,1,NULL,NULL,NULL,NULL,NULL,'sms','en','Europe/London','09:00','2022-01-06','2022-02-02','2022-01-11 09:28:10.000000','2022-02-03 00:00:00.000000',NULL,'active','2022-01-12 09:00:00.000000','emergency','emergency',NULL,'{"agreed":true,"check_in":{"number":1,"source":"questions","started_at":"2022-01-11T09:28:10Z","updated_at":"2022-01-11T09:28:10Z","full":true,"progress":"finished","answers":{"danger":true,"signs":["chest_pain"]},"assessment":{"level":"emergency","reasons":[{"code":"chest_pain","level":"emergency","text":"Chest pain"}],"model":null,"published_risk":null,"triage_risk":null,"protocol_version":"riverside-1"},"last_answered":"danger","raised":["chest_pain"]}}',NULL,NULL,NULL);
CREATE TABLE phones (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	number TEXT NOT NULL, 
	whatsapp_id TEXT, 
	whatsapp_address TEXT, 
	whatsapp_seen_at DATETIME, 
	opted_out BOOLEAN NOT NULL, 
	blocked BOOLEAN NOT NULL, 
	memory TEXT NOT NULL, 
	wake_at DATETIME, 
	CONSTRAINT uq_phones_number UNIQUE (number)
);
INSERT INTO "phones" VALUES(1,'+447700900010',NULL,NULL,NULL,0,0,'{}',NULL);
INSERT INTO "phones" VALUES(2,'+447700900011',NULL,NULL,NULL,0,0,'{}',NULL);
INSERT INTO "phones" VALUES(3,'+447700900901',NULL,NULL,NULL,0,0,'{"focus":1,"last_checksum":1212055764,"last_heard_at":"2022-01-10T10:00:00Z"}','2022-01-11 11:00:00.000000');
INSERT INTO "phones" VALUES(5,'+447700900902',NULL,NULL,NULL,0,0,'{"focus":2}','2022-01-11 11:00:00.000000');
INSERT INTO "phones" VALUES(7,'+447700900903',NULL,'+447700900903','2022-01-10 10:00:00.000000',0,0,'{"focus":3}','2022-01-11 11:00:00.000000');
INSERT INTO "phones" VALUES(9,'+447700900904',NULL,NULL,NULL,1,1,'{"opted_at":"2022-01-11T09:28:00Z"}',NULL);
INSERT INTO "phones" VALUES(11,'+447700900905',NULL,NULL,NULL,0,0,'{}',NULL);
INSERT INTO "phones" VALUES(13,'+447700900906',NULL,NULL,NULL,0,0,'{}',NULL);
INSERT INTO "phones" VALUES(15,'+447700900907',NULL,NULL,NULL,0,0,'{}',NULL);
INSERT INTO "phones" VALUES(17,'+447700900908',NULL,NULL,NULL,0,0,'{}',NULL);
INSERT INTO "phones" VALUES(19,'+447700900909',NULL,NULL,NULL,0,0,'{"focus":9}',NULL);
INSERT INTO "phones" VALUES(21,'+447700900910',NULL,NULL,NULL,0,0,'{"focus":10}','2022-01-12 00:00:00.000000');
INSERT INTO "phones" VALUES(23,'+447700900911',NULL,NULL,NULL,0,0,'{"focus":11}','2022-01-11 11:25:00.000000');
INSERT INTO "phones" VALUES(25,'+447700900912',NULL,NULL,NULL,0,0,'{"focus":12}','2022-01-11 11:28:00.000000');
INSERT INTO "phones" VALUES(27,'+447700900913',NULL,NULL,NULL,0,0,'{"focus":13}','2022-01-11 10:28:00.000000');
INSERT INTO "phones" VALUES(29,'+447700900914',NULL,NULL,NULL,0,0,'{"focus":14}','2022-01-11 09:43:00.000000');
INSERT INTO "phones" VALUES(31,'+447700900915',NULL,NULL,NULL,0,0,'{"focus":15,"idle_turns":1,"last_checksum":1079508512,"last_heard_at":"2022-01-11T09:28:00Z"}','2022-01-11 11:28:00.000000');
INSERT INTO "phones" VALUES(33,'+447700900916',NULL,NULL,NULL,0,0,'{"focus":16,"idle_turns":2,"repeats":1,"last_checksum":1343485207,"last_heard_at":"2022-01-11T09:28:00Z"}','2022-01-11 11:28:00.000000');
INSERT INTO "phones" VALUES(35,'+447700900917',NULL,NULL,NULL,0,0,'{"held":["sats 96"],"held_until":"2022-01-11T10:28:10Z","idle_turns":1,"last_checksum":267378313,"last_heard_at":"2022-01-11T09:28:10Z"}','2022-01-11 10:28:10.000000');
INSERT INTO "phones" VALUES(38,'+447700900918',NULL,NULL,NULL,0,0,'{"idle_turns":1,"last_checksum":1149252282,"last_heard_at":"2022-01-11T09:28:10Z"}',NULL);
INSERT INTO "phones" VALUES(40,'+447700900919',NULL,NULL,NULL,0,0,'{"last_checksum":1212055764,"last_heard_at":"2022-01-11T09:28:10Z"}',NULL);
INSERT INTO "phones" VALUES(42,'+447700900920',NULL,NULL,NULL,0,0,'{"last_checksum":2813640203,"last_heard_at":"2022-01-11T09:28:10Z"}',NULL);
CREATE TABLE polls (
	address TEXT NOT NULL, 
	read_from DATETIME NOT NULL, 
	polled_at DATETIME NOT NULL, 
	CONSTRAINT pk_polls PRIMARY KEY (address)
);
INSERT INTO "polls" VALUES('+447700900000','2022-01-10 10:00:00.000000','2022-01-10 09:59:30.000000');
INSERT INTO "polls" VALUES('+447700900001','2022-01-10 10:00:00.000000','2022-01-10 09:59:30.000000');
INSERT INTO "polls" VALUES('whatsapp:+447700900002','2022-01-10 10:00:00.000000','2022-01-10 09:59:30.000000');
CREATE TABLE protocols (
	version TEXT NOT NULL, 
	content TEXT NOT NULL, 
	adopted_at DATETIME NOT NULL, 
	CONSTRAINT pk_protocols PRIMARY KEY (version)
);
INSERT INTO "protocols" VALUES('recap-2022.1','{"version":"recap-2022.1","recap_o2":{"intercept":25.0,"age":0.04,"breathlessness":{"none":0.0,"walking":-0.43,"small_effort":0.92,"at_rest":0.92},"amber_from":0.013,"red_from":0.096,"calibration":{"intercept":0.0,"slope":1.0},"spo2":-0.33,"fatigue":{"none":0.0,"too_tired":1.23,"hard_to_wake":1.5}},"recap_gp":{"intercept":-6.32,"age":0.04,"breathlessness":{"none":0.0,"walking":0.22,"small_effort":0.61,"at_rest":1.69},"amber_from":0.027,"red_from":0.098,"calibration":{"intercept":0.0,"slope":1.0},"female":0.56,"hypertension":0.56,"fever":{"none":0.0,"feverish":0.75,"rigors":0.1}},"spo2":{"emergency_at_most":92,"repeat_at_most":94,"emergency_under":88,"emergency_below_usual":5,"repeat_below_usual":3,"red_fall_after_steps":3,"amber_fall_after_steps":2,"steps_from":96,"amber_below_best":3,"best_of_days":3},"pulse":{"red_at_most":40.0,"amber_at_most":null,"amber_from":111.0,"red_from":131.0},"breathing_rate":{"red_at_most":8.0,"amber_at_most":11.0,"amber_from":21.0,"red_from":25.0},"temperature":{"red_at_most":null,"amber_at_most":35.0,"amber_from":39.1,"red_from":null},"paging":{"further_spo2_fall":2,"reviewed_days":7,"reviewed_spo2_fall":1},"minutes":{"repeat":60.0,"which_is_oxygen":15.0,"reminder":120.0,"silence":240.0,"accept":5.0,"stalled":60.0,"help":15.0,"unread":60.0,"worklist":240.0},"waking_hours":{"start":"08:00:00","end":"21:00:00"}}','2022-01-09 10:00:00.000000');
INSERT INTO "protocols" VALUES('riverside-1','{"version":"riverside-1","recap_o2":{"intercept":25.0,"age":0.04,"breathlessness":{"none":0.0,"walking":-0.43,"small_effort":0.92,"at_rest":0.92},"amber_from":0.013,"red_from":0.096,"calibration":{"intercept":0.0,"slope":1.0},"spo2":-0.33,"fatigue":{"none":0.0,"too_tired":1.23,"hard_to_wake":1.5}},"recap_gp":{"intercept":-6.32,"age":0.04,"breathlessness":{"none":0.0,"walking":0.22,"small_effort":0.61,"at_rest":1.69},"amber_from":0.027,"red_from":0.098,"calibration":{"intercept":0.0,"slope":1.0},"female":0.56,"hypertension":0.56,"fever":{"none":0.0,"feverish":0.75,"rigors":0.1}},"spo2":{"emergency_at_most":92,"repeat_at_most":94,"emergency_under":88,"emergency_below_usual":5,"repeat_below_usual":3,"red_fall_after_steps":3,"amber_fall_after_steps":2,"steps_from":96,"amber_below_best":3,"best_of_days":3},"pulse":{"red_at_most":40.0,"amber_at_most":null,"amber_from":101.0,"red_from":131.0},"breathing_rate":{"red_at_most":8.0,"amber_at_most":11.0,"amber_from":21.0,"red_from":25.0},"temperature":{"red_at_most":null,"amber_at_most":35.0,"amber_from":39.1,"red_from":null},"paging":{"further_spo2_fall":2,"reviewed_days":7,"reviewed_spo2_fall":1},"minutes":{"repeat":60.0,"which_is_oxygen":15.0,"reminder":120.0,"silence":240.0,"accept":5.0,"stalled":60.0,"help":15.0,"unread":60.0,"worklist":240.0},"waking_hours":{"start":"08:00:00","end":"21:00:00"}}','2022-01-10 10:00:00.000000');
CREATE TABLE senders (
	lane TEXT NOT NULL, 
	clear_at DATETIME NOT NULL, 
	booked_until DATETIME NOT NULL, 
	CONSTRAINT pk_senders PRIMARY KEY (lane)
);
INSERT INTO "senders" VALUES('sms','2022-01-11 09:28:10.001068','2022-01-11 09:28:10.004268');
INSERT INTO "senders" VALUES('whatsapp','2022-01-11 09:00:00.016667','2022-01-11 09:00:00.016667');
CREATE TABLE sessions (
	digest TEXT NOT NULL, 
	staff_id INTEGER NOT NULL, 
	started_at DATETIME NOT NULL, 
	seen_at DATETIME NOT NULL, 
	CONSTRAINT pk_sessions PRIMARY KEY (digest), 
	CONSTRAINT fk_sessions_staff_id FOREIGN KEY(staff_id) REFERENCES staff (id)
);
INSERT INTO "sessions" VALUES('1d17ba6603e7252d95d16558280acbf0cbff018af3f762d90b9f8e4b37a35b1a',1,'2022-01-10 10:00:00.000000','2022-01-10 10:00:00.000000');
CREATE TABLE shifts (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	staff_id INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	starts_at DATETIME NOT NULL, 
	ends_at DATETIME NOT NULL, 
	CONSTRAINT fk_shifts_staff_id FOREIGN KEY(staff_id) REFERENCES staff (id)
);
INSERT INTO "shifts" VALUES(1,2,1,'2022-01-10 10:00:00.000000','2022-01-17 10:00:00.000000');
INSERT INTO "shifts" VALUES(2,1,2,'2022-01-10 10:00:00.000000','2022-01-17 10:00:00.000000');
CREATE TABLE staff (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name TEXT NOT NULL, 
	email TEXT NOT NULL, 
	phone_id INTEGER, 
	role TEXT NOT NULL, 
	added_at DATETIME NOT NULL, 
	removed_at DATETIME, 
	CONSTRAINT fk_staff_phone_id FOREIGN KEY(phone_id) REFERENCES phones (id), 
	CONSTRAINT uq_staff_email UNIQUE (email)
);
INSERT INTO "staff" VALUES(1,'Dr Okafor','okafor@example.org',1,'clinician','2022-01-10 10:00:00.000000',NULL);
INSERT INTO "staff" VALUES(2,'Dr Singh','singh@example.org',2,'clinician','2022-01-10 10:00:00.000000',NULL);
INSERT INTO "staff" VALUES(3,'Robin Reed','reed@example.org',NULL,'admin','2022-01-10 10:00:00.000000',NULL);
CREATE TABLE tokens (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	revoked_at DATETIME, 
	CONSTRAINT uq_tokens_digest UNIQUE (digest)
);
INSERT INTO "tokens" VALUES(1,'Old system','1709c476153655df8d4eeeacc190851dae1815adb42a96cff90e1f35300084aa','2022-01-10 10:00:00.000000','2022-01-10 10:00:00.000000');
INSERT INTO "tokens" VALUES(2,'Surgery','da65fead78cd67feb131bb8146e8730ff92c0a0a07785c1613f60362e046c7f4','2022-01-10 10:00:00.000000',NULL);
CREATE INDEX ix_audit_actor ON audit (actor);
CREATE INDEX ix_audit_at ON audit (at);
CREATE INDEX ix_audit_patient_id ON audit (patient_id);
CREATE INDEX ix_outbox_alert_id ON outbox (alert_id) WHERE alert_id IS NOT NULL;
CREATE INDEX ix_outbox_phone_id ON outbox (phone_id);
CREATE INDEX ix_outbox_prompts ON outbox (created_at) WHERE kind = 'prompt';
CREATE INDEX ix_outbox_send_at ON outbox (lane, priority, send_at) WHERE send_at IS NOT NULL;
CREATE INDEX ix_phones_wake_at ON phones (wake_at) WHERE wake_at IS NOT NULL;
CREATE INDEX ix_phones_whatsapp_id ON phones (whatsapp_id) WHERE whatsapp_id IS NOT NULL;
CREATE INDEX ix_inbox_phone_id ON inbox (phone_id);
CREATE INDEX ix_patients_next_prompt_at ON patients (next_prompt_at) WHERE next_prompt_at IS NOT NULL;
CREATE INDEX ix_patients_nhs_number ON patients (nhs_number) WHERE nhs_number IS NOT NULL;
CREATE INDEX ix_patients_phone_id ON patients (phone_id);
CREATE INDEX ix_patients_status ON patients (status, ends_at);
CREATE INDEX ix_staff_phone_id ON staff (phone_id);
CREATE INDEX ix_alerts_due_at ON alerts (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX ix_alerts_notice_at ON alerts (notice_at) WHERE notice_at IS NOT NULL;
CREATE INDEX ix_alerts_patient_id ON alerts (patient_id);
CREATE INDEX ix_alerts_phone_id ON alerts (phone_id);
CREATE INDEX ix_assessments_patient_id ON assessments (patient_id);
CREATE INDEX ix_check_ins_started_at ON check_ins (started_at, patient_id);
CREATE INDEX ix_hospital_assessments_patient_id ON hospital_assessments (patient_id);
CREATE INDEX ix_shifts_ends_at ON shifts (ends_at);
CREATE INDEX ix_history_alert_id ON history (alert_id);
CREATE INDEX ix_history_patient_id ON history (patient_id);
CREATE TRIGGER audit_no_update BEFORE UPDATE ON audit BEGIN SELECT RAISE(ABORT, 'the audit is append-only'); END;
CREATE TRIGGER audit_no_delete BEFORE DELETE ON audit BEGIN SELECT RAISE(ABORT, 'the audit is append-only'); END;
CREATE TRIGGER audit_no_replace BEFORE INSERT ON audit WHEN NEW.id IN (SELECT id FROM audit) BEGIN SELECT RAISE(ABORT, 'the audit is append-only'); END;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('phones',45);
INSERT INTO "sqlite_sequence" VALUES('staff',3);
INSERT INTO "sqlite_sequence" VALUES('shifts',2);
INSERT INTO "sqlite_sequence" VALUES('tokens',2);
INSERT INTO "sqlite_sequence" VALUES('patients',22);
INSERT INTO "sqlite_sequence" VALUES('alerts',13);
INSERT INTO "sqlite_sequence" VALUES('hospital_assessments',1);
COMMIT;
