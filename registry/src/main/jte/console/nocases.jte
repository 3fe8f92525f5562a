<p data-no-cases>This server keeps no audit trail, so it has no cases to show. Search its log for the reference, or use the help desk of the node that sent the citizen here.</p>
