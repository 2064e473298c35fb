from waypost.graph.accounts.administration import AdministrationMutations, AdministrationQueries
from waypost.graph.accounts.audit import AuditQueries
from waypost.graph.accounts.invitations import InvitationMutations, InvitationQueries
from waypost.graph.accounts.keys import KeyMutations, KeyQueries
from waypost.graph.accounts.sessions import SessionMutations, SessionQueries
from waypost.graph.accounts.sign_in import SignInMutations, SignInQueries
from waypost.graph.accounts.two_factor import TwoFactorMutations
from waypost.graph.accounts.viewer import ViewerQueries
from waypost.graph.accounts.workspaces import WorkspaceMutations, WorkspaceQueries

QUERIES = (
    ViewerQueries,
    SignInQueries,
    SessionQueries,
    KeyQueries,
    WorkspaceQueries,
    InvitationQueries,
    AuditQueries,
    AdministrationQueries,
)
MUTATIONS = (
    SignInMutations,
    SessionMutations,
    TwoFactorMutations,
    KeyMutations,
    WorkspaceMutations,
    InvitationMutations,
    AdministrationMutations,
)
