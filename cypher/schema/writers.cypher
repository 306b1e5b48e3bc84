// prdual's open transactions whose role starts with $role, such as 'lock' or 'write'.
SHOW TRANSACTIONS YIELD transactionId, metaData, database, status
WHERE metaData.prdual STARTS WITH $role AND ($database IS NULL OR database = toLower($database))
RETURN transactionId AS id, status = 'Running' AS alive
