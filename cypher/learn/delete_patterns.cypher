// Deletes patterns whose contexts are gone.
UNWIND $ids AS id
MATCH (p) WHERE elementId(p) = id
DETACH DELETE p
