-- Lists members for: stageplan import tables RESULT --into SCENARIO
-- For Db2 for i. Not tested against an IBM i system.
-- Change MYLIB to your library. Run it, and save the whole result as
-- CSV or xlsx, with the columns' names as its headings.
-- These two views have program-described files too. They need a release
-- that has QSYS2.SYSFILES and QSYS2.SYSMEMBERSTAT.
SELECT F.SYSTEM_TABLE_SCHEMA, F.SYSTEM_TABLE_NAME,
       M.SYSTEM_TABLE_MEMBER, F.RECORD_LENGTH,
       M.NUMBER_ROWS, M.NUMBER_DELETED_ROWS
  FROM QSYS2.SYSFILES F
  JOIN QSYS2.SYSMEMBERSTAT M
    ON M.SYSTEM_TABLE_SCHEMA = F.SYSTEM_TABLE_SCHEMA
   AND M.SYSTEM_TABLE_NAME = F.SYSTEM_TABLE_NAME
 WHERE F.NATIVE_TYPE = 'PHYSICAL' AND F.FILE_TYPE = 'DATA'
   AND F.SYSTEM_TABLE_SCHEMA IN ('MYLIB')
 ORDER BY 1, 2, 3;
