//CREATE   JOB (ACCT),'DBA''S TABLES',CLASS=A                           00010000
//* CREATE TABLE IN A JCL COMMENT (X BOGUS)                             00020000
//STEP1    EXEC PGM=IKJEFT01                                            00030000
//SYSTSIN  DD *                                                         00040000
  DSN SYSTEM(DSN)                                                       00050000
  RUN PROGRAM(DSNTIAD) PLAN(DSNTIA!!)                                   00060000
//SYSIN    DD *                                                         00070000
  SET CURRENT SQLID = 'SAMPLE';                                         00080000
  CREATE TABLESPACE TS1 IN <DB> USING STOGROUP <SG>;                    00090000
  -- Columns as in IBM's sample tables; it's DEPT first.                00100000
  CREATE TABLE DEPT                                                     00110000
        (DEPTNO   CHAR(3)     NOT NULL,                                 00120000
         DEPTNAME VARCHAR(36) NOT NULL,                                 00130000
         MGRNO    CHAR(6),                                              00140000
         ADMRDEPT CHAR(3)     NOT NULL,                                 00150000
         LOCATION CHAR(16),                                             00160000
         PRIMARY KEY (DEPTNO))                                          00170000
    IN <DB>.TS1 CCSID EBCDIC;                                           00180000
  CREATE UNIQUE INDEX XDEPT1 ON DEPT (DEPTNO ASC);                      00190000
  CREATE TABLE <OWNER>.EMP                                              00200000
        (EMPNO     CHAR(6)     NOT NULL,                                00210000
         FIRSTNME  VARCHAR(12) NOT NULL,                                00220000
         MIDINIT   CHAR(1)     NOT NULL,                                00230000
         LASTNAME  VARCHAR(15) NOT NULL,                                00240000
         WORKDEPT  CHAR(3),                                             00250000
         PHONENO   CHAR(4)     CONSTRAINT NUMBER CHECK                  00260000
                   (PHONENO >= '0000' AND PHONENO <= '9999'),           00270000
         HIREDATE  DATE,                                                00280000
         JOB       CHAR(8),   /* a title; no comma, needed */           00290000
         EDLEVEL   SMALLINT,                                            00300000
         SEX       CHAR(1),                                             00310000
         BIRTHDATE DATE,                                                00320000
         SALARY    DECIMAL(9, 2),                                       00330000
         BONUS     DECIMAL(9, 2),                                       00340000
         COMM      DECIMAL(9, 2),                                       00350000
         PRIMARY KEY (EMPNO),                                           00360000
         FOREIGN KEY RED (WORKDEPT) REFERENCES DEPT                     00370000
           ON DELETE SET NULL)                                          00380000
    EDITPROC DSN8EAE1 IN <DB>.TS1;                                      00390000
  COMMENT ON TABLE DEPT IS 'CREATE TABLE X (A BOGUS);';                 00400000
  ALTER TABLE DEPT FOREIGN KEY RDE (MGRNO) REFERENCES <OWNER>.EMP;      00410000
  CREATE VIEW VDEPT AS SELECT DEPTNO FROM DEPT;                         00420000
  GRANT SELECT ON TABLE DEPT TO PUBLIC;                                 00430000
/*                                                                      00440000
