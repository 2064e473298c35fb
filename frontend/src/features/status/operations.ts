import { graphql, type ResultOf } from "@/api/graphql";

export const ServerStatus = graphql(`
  query ServerStatus {
    serverStatus {
      version baseUrl databaseKind database replica redis lookups cacheHitRate backlogBytes backlogSeconds
      droppedClicks unrecordableClicks untrustedForwards untrustedProxy
    }
  }
`);
export type Status = ResultOf<typeof ServerStatus>["serverStatus"];
