-- Lists tables for: stageplan import tables LISTING --into SCENARIO
-- For Db2 for z/OS. Not tested against a Db2 system.
-- Change the LIKE pattern to choose your schemas. Run it in SPUFI or
-- DSNTEP2, and import the whole listing, headings and all.
-- In SPUFI, first raise MAX SELECT LINES above the number of tables,
-- and MAX CHAR FIELD to 320. The import refuses a cut listing.
WITH T (KIND, LEN, CARD, NAME) AS (
  SELECT TYPE, RECLENGTH, BIGINT(CARDF),
         RTRIM(CREATOR) CONCAT '.' CONCAT RTRIM(NAME)
    FROM SYSIBM.SYSTABLES
   WHERE TYPE IN ('T', 'M', 'H', 'R', 'C')
     AND CREATOR LIKE '%')
SELECT 'SPLAN' CONCAT ':ROW:' CONCAT KIND
       CONCAT ':' CONCAT RTRIM(CHAR(LEN))
       CONCAT ':' CONCAT RTRIM(CHAR(CARD))
       CONCAT ':' CONCAT NAME CONCAT ':END'
  FROM T
UNION ALL
SELECT 'SPLAN' CONCAT ':COUNT:' CONCAT RTRIM(CHAR(COUNT(*)))
       CONCAT ':END'
  FROM T
ORDER BY 1;
