// An index whose building failed, as on a full disk, can only be dropped and built again.
DROP INDEX prdual_titles IF EXISTS
