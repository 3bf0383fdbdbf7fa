-- A store of format 2 with every kind of decision. Never edit it: a new format gets a file of its own.
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE action (
    id INTEGER PRIMARY KEY, description TEXT NOT NULL, time TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
    undone INTEGER NOT NULL DEFAULT 0, revision INTEGER NOT NULL UNIQUE);
INSERT INTO "action" VALUES(1,'Accept file: Datei (de), fichier (fr) preferred','2027-01-02 12:00:00',0,1);
INSERT INTO "action" VALUES(2,'file: Akte (de) forbidden','2027-01-02 12:00:00',0,2);
INSERT INTO "action" VALUES(3,'Describe file: definition, note, part of speech','2027-01-02 12:00:00',0,3);
INSERT INTO "action" VALUES(4,'Describe Datei: gender','2027-01-02 12:00:00',0,4);
INSERT INTO "action" VALUES(5,'New sense of file: Feile (de) preferred for file','2027-01-02 12:00:00',0,5);
INSERT INTO "action" VALUES(6,'Reject click here','2027-01-02 12:00:00',0,6);
INSERT INTO "action" VALUES(7,'Accept HDD: HDD (de), disque dur (fr) preferred','2027-01-02 12:00:00',0,7);
INSERT INTO "action" VALUES(8,'Merge HDD into hard disk: HDD (de), disque dur (fr) preferred','2027-01-02 12:00:00',0,8);
INSERT INTO "action" VALUES(9,'Correct hard disk to HDD: hard disk (en) allowed; HDD (en) undecided','2027-01-02 12:00:00',0,9);
INSERT INTO "action" VALUES(10,'Correct settings to setting','2027-01-02 12:00:00',0,10);
INSERT INTO "action" VALUES(11,'Accept setting: Einstellung (de), paramètre (fr) preferred','2027-01-02 12:00:00',0,11);
INSERT INTO "action" VALUES(12,'Reset setting: paramètre (fr) undecided','2027-01-02 12:00:00',0,12);
INSERT INTO "action" VALUES(13,'No term in fr for mail','2027-01-02 12:00:00',0,13);
INSERT INTO "action" VALUES(14,'Do not translate =sum','2027-01-02 12:00:00',0,14);
INSERT INTO "action" VALUES(15,'New sense of setting: Schauplatz (de) preferred for setting','2027-01-02 12:00:00',0,15);
INSERT INTO "action" VALUES(16,'Forbid Post (de) everywhere','2027-01-02 12:00:00',0,16);
INSERT INTO "action" VALUES(17,'Grow storage','2027-01-02 12:00:00',0,17);
INSERT INTO "action" VALUES(18,'Put mail outside storage','2027-01-02 12:00:00',0,18);
INSERT INTO "action" VALUES(19,'Import client.tsv: 2 accepted, 0 rejected, 0 forbidden, 1 overridden','2027-01-02 12:00:00',0,19);
INSERT INTO "action" VALUES(20,'Reject cloud','2027-01-02 12:00:00',1,21);
CREATE TABLE imported (
        action INTEGER REFERENCES action, path TEXT NOT NULL, relative TEXT NOT NULL, sha256 TEXT NOT NULL,
        time TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP);
INSERT INTO "imported" VALUES(19,'/projects/manual/client.tsv','client.tsv','f9f44239023b8e17ae1a6dab6458ee2e56868a2cf08dcc896bd9483b5fe91b23','2027-01-02 12:00:00');
CREATE TABLE step (
        id INTEGER PRIMARY KEY, action INTEGER NOT NULL REFERENCES action,
        entry TEXT NOT NULL, language TEXT NOT NULL, text TEXT NOT NULL, field TEXT NOT NULL, value TEXT NOT NULL, other_language TEXT NOT NULL, other TEXT NOT NULL);
INSERT INTO "step" VALUES(1,1,'c82018809d21b','en','file','use','yes','de','Datei');
INSERT INTO "step" VALUES(2,1,'c82018809d21b','en','file','use','yes','fr','fichier');
INSERT INTO "step" VALUES(3,2,'c82018809d21b','en','file','verdict','forbidden','de','Akte');
INSERT INTO "step" VALUES(4,3,'c82018809d21b','en','file','definition','Stored
data','','');
INSERT INTO "step" VALUES(5,3,'c82018809d21b','en','file','note','l''usage; 日本語','','');
INSERT INTO "step" VALUES(6,3,'c82018809d21b','en','file','part_of_speech','noun','','');
INSERT INTO "step" VALUES(7,4,'','de','Datei','gender','feminine','','');
INSERT INTO "step" VALUES(8,5,'c37dd8a11ddee','en','file','sense','yes','','');
INSERT INTO "step" VALUES(9,5,'c82018809d21b','en','file','sense','yes','','');
INSERT INTO "step" VALUES(10,5,'c37dd8a11ddee','en','file','verdict','accepted','de','Feile');
INSERT INTO "step" VALUES(11,5,'c37dd8a11ddee','en','file','definition','A tool','','');
INSERT INTO "step" VALUES(12,6,'c5ab4b33cb046','en','click here','status','rejected','','');
INSERT INTO "step" VALUES(13,7,'c0e8c09c22ba4','en','HDD','use','yes','de','HDD');
INSERT INTO "step" VALUES(14,7,'c0e8c09c22ba4','en','HDD','use','yes','fr','disque dur');
INSERT INTO "step" VALUES(15,8,'cfabfe6873d10','en','hard disk','absorb','','','c0e8c09c22ba4');
INSERT INTO "step" VALUES(16,8,'c0e8c09c22ba4','en','HDD','merge','synonym','','cfabfe6873d10');
INSERT INTO "step" VALUES(17,9,'cfabfe6873d10','en','hard disk','swap','yes','en','HDD');
INSERT INTO "step" VALUES(18,10,'c4d6ae79da962','en','settings','correct','yes','en','setting');
INSERT INTO "step" VALUES(19,11,'c4d6ae79da962','en','settings','use','yes','de','Einstellung');
INSERT INTO "step" VALUES(20,11,'c4d6ae79da962','en','settings','use','yes','fr','paramètre');
INSERT INTO "step" VALUES(21,12,'c4d6ae79da962','en','settings','reset','','fr','');
INSERT INTO "step" VALUES(22,13,'c055c82cee0df','en','mail','no_term','yes','fr','');
INSERT INTO "step" VALUES(23,14,'ca523bed168d0','en','=sum','untranslatable','yes','','');
INSERT INTO "step" VALUES(24,15,'c6a39b607e9e1','en','setting','sense','yes','','');
INSERT INTO "step" VALUES(25,15,'c6a39b607e9e1','en','setting','former','yes','en','settings');
INSERT INTO "step" VALUES(26,15,'c4d6ae79da962','en','settings','sense','yes','','');
INSERT INTO "step" VALUES(27,15,'c6a39b607e9e1','en','setting','verdict','accepted','de','Schauplatz');
INSERT INTO "step" VALUES(28,16,'c7e6701821913','de','Post','status','forbidden','','');
INSERT INTO "step" VALUES(29,17,'','en','file','seed','yes','','storage');
INSERT INTO "step" VALUES(30,17,'','en','mail','member','yes','','storage');
INSERT INTO "step" VALUES(31,17,'','de','Datei','member','yes','','storage');
INSERT INTO "step" VALUES(32,18,'c055c82cee0df','en','mail','class','no','','storage');
INSERT INTO "step" VALUES(33,19,'c82018809d21b','en','file','verdict','accepted','de','Dokument');
INSERT INTO "step" VALUES(34,19,'c82018809d21b','en','file','promote','yes','de','Dokument');
INSERT INTO "step" VALUES(35,19,'c82018809d21b','en','file','glossary','yes','','');
INSERT INTO "step" VALUES(36,19,'ccfa6706af6f1','en','cloud','verdict','accepted','de','Wolke');
INSERT INTO "step" VALUES(37,19,'ccfa6706af6f1','en','cloud','glossary','yes','','');
INSERT INTO "step" VALUES(38,20,'ccfa6706af6f1','en','cloud','status','rejected','','');
CREATE INDEX step_entry ON step (entry);
CREATE INDEX step_action ON step (action);
COMMIT;
