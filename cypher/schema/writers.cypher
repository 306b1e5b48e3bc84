// prdual's open transactions that have a role: 'lock' or 'write'.
SHOW TRANSACTIONS YIELD transactionId, metaData, database
WHERE metaData.prdual = $role AND ($database IS NULL OR database = toLower($database))
RETURN transactionId AS id
