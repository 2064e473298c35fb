import { graphql, UserErrorFields } from "@/api/graphql";
import { SessionFields } from "@/api/session";

export const Account = graphql(`query Account {
  viewer { signInMethods { password singleSignOn twoFactor recoveryCodesLeft } }
}`);

export const Sessions = graphql(`query Sessions {
  sessions { id isCurrent browser os address createdAt lastSeenAt }
}`);

export const PasswordChange = graphql(
  `mutation PasswordChange($input: PasswordChangeInput!) {
    payload: passwordChange(input: $input) { ...SessionFields }
  }`,
  [SessionFields],
);

export const SessionRevoke = graphql(
  `mutation SessionRevoke($id: ID!) {
    payload: sessionRevoke(id: $id) { userErrors { ...UserErrorFields } }
  }`,
  [UserErrorFields],
);

export const SessionRevokeOthers = graphql(
  `mutation SessionRevokeOthers {
    payload: sessionRevokeOthers { userErrors { ...UserErrorFields } }
  }`,
  [UserErrorFields],
);

export const TwoFactorBegin = graphql(
  `mutation TwoFactorBegin($password: String!) {
    payload: twoFactorBegin(password: $password) {
      enrolment secret uri qrRows userErrors { ...UserErrorFields }
    }
  }`,
  [UserErrorFields],
);

export const TwoFactorEnable = graphql(
  `mutation TwoFactorEnable($enrolment: String!, $code: String!) {
    payload: twoFactorEnable(enrolment: $enrolment, code: $code) {
      recoveryCodes userErrors { ...UserErrorFields }
    }
  }`,
  [UserErrorFields],
);

export const TwoFactorDisable = graphql(
  `mutation TwoFactorDisable($code: String!) {
    payload: twoFactorDisable(code: $code) { userErrors { ...UserErrorFields } }
  }`,
  [UserErrorFields],
);

export const RecoveryCodesReplace = graphql(
  `mutation RecoveryCodesReplace($code: String!) {
    payload: recoveryCodesReplace(code: $code) { recoveryCodes userErrors { ...UserErrorFields } }
  }`,
  [UserErrorFields],
);
