package org.ciconia.saml.binding;

import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import org.ciconia.saml.Limits;
import org.ciconia.saml.crypto.Signer;
import org.ciconia.saml.crypto.XmlSignatures;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.XmlGate;
import org.jspecify.annotations.Nullable;

/** HTTP-POST: the signed XML in base64, in a form. */
public final class PostBinding {
    private PostBinding() {}

    public static Inbound read(Parameters form, Limits limits, XmlGate gate) {
        String relayState = Parameters.bounded(form.single(Binding.RELAY_STATE).orElse(null), limits);
        Map.Entry<String, String> message = form.message();
        return Inbound.of(Parameters.base64(message.getKey(), message.getValue()), gate, relayState, null);
    }

    static Outbound write(String parameter, Xml message, String url, @Nullable String relayState, Signer signer) {
        XmlSignatures.sign(message, signer);
        Map<String, String> fields = new LinkedHashMap<>();
        byte[] xml = message.bytes();
        fields.put(parameter, Base64.getEncoder().encodeToString(xml));
        if (relayState != null) {
            fields.put(Binding.RELAY_STATE, relayState);
        }
        return new Outbound.Post(url, fields, Stamp.of(message, xml));
    }
}
