{% include "thesaurus/neighbours.js" %}

{% include "thesaurus/left_out.js" %}

{% include "thesaurus/review.js" %}
