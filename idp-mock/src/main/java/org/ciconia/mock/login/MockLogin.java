package org.ciconia.mock.login;

import org.ciconia.saml.exchange.ReplyTo;
import org.ciconia.saml.model.Need;

/** What the mock keeps while the password form is open. */
public record MockLogin(String idp, ReplyTo replyTo, Need need) {}
