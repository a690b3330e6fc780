-- Lists members for: stageplan import tables RESULT --into SCENARIO
-- For Db2 for i. Not tested against an IBM i system.
-- Change MYLIB to your library. Run it, and save the whole result as
-- CSV or xlsx, with the columns' names as its headings.
SELECT T.SYSTEM_TABLE_SCHEMA, T.SYSTEM_TABLE_NAME,
       P.SYSTEM_TABLE_MEMBER, T.TABLE_TYPE, T.ROW_LENGTH,
       P.NUMBER_ROWS, P.NUMBER_DELETED_ROWS
  FROM QSYS2.SYSTABLES T
  JOIN QSYS2.SYSPARTITIONSTAT P
    ON P.TABLE_SCHEMA = T.TABLE_SCHEMA
   AND P.TABLE_NAME = T.TABLE_NAME
 WHERE T.TABLE_TYPE IN ('T', 'P')
   AND T.SYSTEM_TABLE_SCHEMA IN ('MYLIB')
 ORDER BY 1, 2, 3;
