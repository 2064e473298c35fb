import { graphql } from "@/api/graphql";
import { SessionFields } from "@/api/session";

export const SignInOptions = graphql(`query SignInOptions {
  setupNeeded
  signInOptions { sendsMail openSignUp invitedSignUp singleSignOn { name url } }
}`);

export const SessionCreate = graphql(
  `mutation SessionCreate($input: SessionCreateInput!) {
    payload: sessionCreate(input: $input) { ...SessionFields }
  }`,
  [SessionFields],
);

export const SessionVerify = graphql(
  `mutation SessionVerify($input: SessionVerifyInput!) {
    payload: sessionVerify(input: $input) { ...SessionFields }
  }`,
  [SessionFields],
);
