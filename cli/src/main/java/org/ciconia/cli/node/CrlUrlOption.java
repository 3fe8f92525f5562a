package org.ciconia.cli.node;

import java.net.URI;
import java.util.Optional;
import org.ciconia.identity.model.WebUrls;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The option that names another place for the authority's revocation list. */
final class CrlUrlOption {
    @Option(
            names = "--list-url",
            paramLabel = "URL",
            converter = WebUrl.class,
            description = "Where partners fetch our revocation list, if you publish keys/authority.crl yourself."
                    + " By default the node serves it.")
    private @Nullable URI url;

    static final class WebUrl implements ITypeConverter<URI> {
        @Override
        public URI convert(String text) {
            return WebUrls.parse(text)
                    .orElseThrow(() -> new TypeConversionException("it must be an http or https URL"));
        }
    }

    Optional<URI> given() {
        return Optional.ofNullable(url);
    }
}
