import { useQuery } from "../api.js";
import { clubRole } from "../identity.js";

/** Ask what a live table means to the club. Only a member is told. @param {string | false} key */
export function useClubTable(key) {
  const isAsked = Boolean(key) && clubRole === "member";
  const { data, error } = useQuery("GET /club/tables/{key}", isAsked && { key: String(key) });
  return { ...data, isPending: isAsked && !data && !error };
}
