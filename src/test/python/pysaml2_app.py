"""The least application around pysaml2: an IdP under /idp and a service under /sp.

Each role's settings are in pysaml2-ROLE.yaml in the working folder. They are read again whenever they change.
"""

import functools
import html
from pathlib import Path

import yaml
from saml2 import BINDING_HTTP_POST, BINDING_HTTP_REDIRECT
from saml2.authn_context import PASSWORDPROTECTEDTRANSPORT
from saml2.client import Saml2Client
from saml2.config import IdPConfig, SPConfig
from saml2.metadata import entity_descriptor
from saml2.server import Server
from werkzeug.exceptions import NotFound
from werkzeug.utils import redirect
from werkzeug.wrappers import Request, Response

# An invented citizen, who is signed in without being asked.
CITIZEN = {"givenName": ["Inés"], "sn": ["Ibáñez Inventada"], "mail": ["ines@example.org"], "schacDateOfBirth": ["19870412"]}
CONFIGS = {"idp": IdPConfig, "sp": SPConfig}
ENTITIES = {"idp": Server, "sp": Saml2Client}
outstanding = {}


def settings(role):
    return Path(f"pysaml2-{role}.yaml").read_text()


@functools.lru_cache(maxsize=1)
def entity(role, text):
    return ENTITIES[role](config=CONFIGS[role]().load(yaml.safe_load(text)))


def metadata(role):
    # The partner may need this document before it can start and publish its own.
    own = yaml.safe_load(settings(role)) | {"metadata": {}}
    return Response(str(entity_descriptor(CONFIGS[role]().load(own))), content_type="application/samlmetadata+xml")


def answer(request):
    idp = entity("idp", settings("idp"))
    asked = idp.parse_authn_request(request.args["SAMLRequest"], BINDING_HTTP_REDIRECT).message
    reply = idp.response_args(asked)
    response = idp.create_authn_response(CITIZEN, userid="ines", authn={"class_ref": PASSWORDPROTECTEDTRANSPORT}, **reply)
    form = idp.apply_binding(reply["binding"], str(response), reply["destination"], request.args.get("RelayState", ""), response=True)
    return Response(form["data"], mimetype="text/html")


def ask():
    request_id, sent = entity("sp", settings("sp")).prepare_for_authenticate()
    outstanding[request_id] = "/"
    return redirect(dict(sent["headers"])["Location"])


def consume(request):
    response = entity("sp", settings("sp")).parse_authn_request_response(request.form["SAMLResponse"], BINDING_HTTP_POST, outstanding)
    shown = response.ava | {"NameID": [response.name_id.text], "context": [response.authn_info()[0][0]]}
    lines = (f'<p data-name="{html.escape(name)}">{html.escape(value)}</p>' for name, values in shown.items() for value in values)
    return Response("".join(lines), mimetype="text/html")


@Request.application
def app(request):
    match request.path:
        case "/idp/metadata":
            return metadata("idp")
        case "/idp/sso":
            return answer(request)
        case "/sp/metadata":
            return metadata("sp")
        case "/sp/login":
            return ask()
        case "/sp/acs":
            return consume(request)
    return NotFound()
